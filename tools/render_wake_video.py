# /// script
# requires-python = ">=3.11"
# dependencies = ["av>=14,<19"]
# ///
"""Makes the black, silent video that keeps a phone's screen on.

    uv run tools/render_wake_video.py

It is H.264 and AAC, which every phone plays. It needs its sound track: see the page's wake.js.
"""

from pathlib import Path

import av

VIDEO = Path(__file__).parents[1] / "firmware/wolftable/phones/static/wake.mp4"
SECONDS = 4
"""From five on, Android shows a player among the notifications."""
SIDE = 32
SAMPLE_RATE = 22050


def black(second: int) -> av.VideoFrame:
    frame = av.VideoFrame(SIDE, SIDE, "rgb24")
    frame.planes[0].update(bytes(frame.planes[0].buffer_size))
    frame.pts = second
    return frame


def silence() -> av.AudioFrame:
    frame = av.AudioFrame("s16", "mono", SECONDS * SAMPLE_RATE)
    frame.planes[0].update(bytes(frame.planes[0].buffer_size))
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    return frame


def main() -> None:
    with av.open(str(VIDEO), "w", options={"movflags": "faststart", "fflags": "bitexact"}) as file:
        picture = file.add_stream("libx264", 1, {"profile": "baseline"}, width=SIDE, height=SIDE)
        sound = file.add_stream("aac", SAMPLE_RATE, layout="mono")
        for frame in [*map(black, range(SECONDS)), None]:
            file.mux(picture.encode(frame))
        for samples in (silence(), None):
            file.mux(sound.encode(samples))


if __name__ == "__main__":
    main()
