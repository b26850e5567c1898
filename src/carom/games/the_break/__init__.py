"""Break: balls with mass."""
