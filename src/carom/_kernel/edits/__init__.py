"""What Python does to a world between steps: adding, reading and changing things."""
