import errno
import io
import json

from wolftable.app.transcript import Transcript
from wolftable.core.clock import SECOND
from wolftable.output.screen.frames import Notice

HELLO, GOODBYE = Notice(id="hello", title="Hello"), Notice(id="goodbye", title="Good night")


class FullDisk(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_frame_is_written_once_when_it_reaches_the_screen():
    transcript = Transcript(file := io.StringIO())
    for second, drawn in enumerate([None, HELLO, HELLO, GOODBYE]):
        transcript.follow(second * SECOND, (), drawn)
    events = map(json.loads, file.getvalue().splitlines())
    shown = [(event["t"], event["shows"]["id"]) for event in events]
    assert shown == [
        (1, "hello"),
        (3, "goodbye"),
    ]


def test_a_full_disk_ends_the_transcript_and_not_the_game(caplog):
    transcript = Transcript(FullDisk())
    for drawn in (HELLO, GOODBYE):
        transcript.follow(0, (), drawn)
    assert caplog.messages == ["The transcript ends here: No space left on device."]
