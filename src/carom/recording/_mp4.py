"""Writes an MP4 video by piping frames to the ffmpeg program."""

import contextlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

# The kind of H.264 that every player takes. It needs even sides, so an odd one gains a pixel. The colours are
# labelled by a filter, because newer versions of ffmpeg drop the options that do so.
_FILTERS = (
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
)
# Best first. Any other needs a certain graphics card, and ffmpeg lists it whether or not that is there.
_ENCODERS = ("libx264", "libopenh264", "h264_videotoolbox", "h264_mf")
# For the encoders that cannot be asked for a quality. Their own default rates smear small balls.
_BITS_A_PIXEL = 0.3
# On Windows, a program with no console would otherwise open one for ffmpeg.
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def find_encoder() -> tuple[str, str]:
    """ffmpeg's path, and the name of its best H.264 encoder."""
    program = shutil.which("ffmpeg")
    if program is None:
        raise RuntimeError(
            "an .mp4 needs ffmpeg, which is not on the PATH; install it (ffmpeg.org), or record a .gif"
        )
    command = [program, "-loglevel", "error", "-encoders"]
    try:
        listing = subprocess.run(command, input=b"", capture_output=True, creationflags=_NO_WINDOW)
    except OSError as error:
        raise RuntimeError(f"{program} cannot be started: {error.strerror}") from None
    if listing.returncode:
        raise RuntimeError(f"ffmpeg failed: {_reason(listing.stderr, listing.returncode)}")
    listed = re.findall(r"^ V\S+ (\S+) .*\(codec h264\)", listing.stdout.decode(errors="replace"), re.M)
    if not listed:
        raise RuntimeError(f"{program} has no H.264 encoder; install one with libx264, or record a .gif")
    return program, next((name for name in _ENCODERS if name in listed), listed[0])


def write_mp4(draft: Path, frames: Iterable[bytes], size: tuple[int, int], fps: float) -> None:
    program, encoder = find_encoder()
    rate = min(max(round(_BITS_A_PIXEL * size[0] * size[1] * fps), 500_000), 100_000_000)
    quality = ("-crf", "20", "-preset", "veryfast") if encoder == "libx264" else ("-b:v", str(rate))
    command = [
        *(program, "-loglevel", "error", "-y"),
        *("-f", "rawvideo", "-pix_fmt", "rgb0", "-s", "{}x{}".format(*size), "-r", f"{fps:f}", "-i", "-"),
        *("-vf", _FILTERS, "-c:v", encoder, *quality, "-movflags", "+faststart"),
        # Without "file:", a colon would name a protocol and a dash an option.
        *("-f", "mp4", f"file:{draft}"),
    ]
    # Its messages go to a file, because it would stall on a pipe that nobody reads.
    with tempfile.TemporaryFile() as log:
        ffmpeg = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, creationflags=_NO_WINDOW
        )
        assert ffmpeg.stdin is not None
        try:
            is_fed = all(_send(ffmpeg.stdin, frame) for frame in frames)
            with contextlib.suppress(OSError):
                ffmpeg.stdin.close()
            if ffmpeg.wait() or not is_fed or not draft.stat().st_size:
                log.seek(0)
                reason = _reason(log.read(), ffmpeg.returncode).replace(command[-1], "the video")
                raise RuntimeError(f"ffmpeg failed to write H.264 with {encoder}: {reason}")
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
            with contextlib.suppress(OSError):
                ffmpeg.stdin.close()


def _send(pipe: IO[bytes], frame: bytes) -> bool:
    """Returns whether ffmpeg was still reading."""
    try:
        pipe.write(frame)
        pipe.flush()
    except OSError:  # On Windows a broken pipe is EINVAL, and no BrokenPipeError.
        return False
    return True


def _reason(messages: bytes, status: int) -> str:
    lines = messages.decode(errors="replace").strip().splitlines()
    return "; ".join(lines[:3]) or f"it stopped with status {status}"
