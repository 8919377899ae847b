# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = [
#   "huggingface-hub", "kokoro-onnx==0.6.1", "numpy", "onnx", "soundfile>=0.13", "wolftable",
# ]
# [tool.uv.sources]
# wolftable = { path = "..", editable = true }
# ///
"""Renders the clips that are missing or stale, and removes those that no line needs.

uv run tools/render_voice.py
"""

# ruff: noqa: RUF001 (phonetic letters)

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from wolftable.output.sound.library import CLIPS, SOUNDS
from wolftable.output.voice.lines import CLIP_INDEX, sample_lines
from wolftable.output.voice.phrases import Phrase, Sentence, sentences

RECIPE = "Kokoro-82M v1.0, af_heart, 1"
"""Change this after changing how narrator.py reads, and every clip is rendered again."""

# A word, the phonemes that eSpeak gives it, and better ones.
PRONUNCIATIONS = (
    ("buttons?", "bˈʌʔn", "bˈʌtᵊn"),
    ("close your", "klˈoʊs", "klˈoʊz"),
    ("has been", "hˈæzbiːn", "hæz bɪn"),
    ("minions?", "mˈɪnɪən", "mˈɪnjən"),
    ("one[.,?]", "wˌʌn", "wˈʌn"),
    ("seers?", "sˈiːɚ", "sˈɪɹ"),
    ("straighten", "stɹˈeɪtən", "stɹˈeɪtᵊn"),
    ("too many", "tˈuː mɛni", "tˈuː mˈɛni"),
    ("use", "jˈuːs", "jˈuːz"),
    ("werewolves", "wˈɛɹwˌʊlvz", "wˈɛɹwʊlvz"),
)

SOUNDSCAPE = Path(__file__).with_name("soundscape.py")


class Entry(TypedDict):
    ms: int
    stamp: str


def corrections(phrase: Phrase) -> list[tuple[str, str]]:
    return [
        (wrong, right)
        for word, wrong, right in PRONUNCIATIONS
        if re.search(rf"\b{word}(?!\w)", phrase.script, re.IGNORECASE)
    ]


def stamp(recipe: object, made: bytes) -> str:
    """Changes with the way a file should be made, and with the file."""
    return hashlib.sha256(ascii(recipe).encode() + made).hexdigest()[:12]


def clip_stamp(phrase: Phrase) -> str | None:
    path = CLIPS / f"{phrase.clip}.mp3"
    recipe = (RECIPE, phrase.script, corrections(phrase))
    return stamp(recipe, path.read_bytes()) if path.exists() else None


def sounds_stamp() -> str:
    made = b"".join(path.read_bytes() for path in sorted(SOUNDS.glob("*.wav")))
    return stamp(SOUNDSCAPE.read_text("utf-8"), made)


def script() -> list[Sentence]:
    """Sentences that between them hold every phrase of the catalogue."""
    said = (sentences(announcer.template(line), line.args) for announcer, line in sample_lines())
    return list(dict.fromkeys(sentence for line in said for sentence in line))


def stale(phrases: set[Phrase], clips: dict[str, Entry]) -> set[str]:
    return {
        phrase.clip
        for phrase in phrases
        if phrase.clip not in clips or clips[phrase.clip]["stamp"] != clip_stamp(phrase)
    }


def takes(everything: list[Sentence], wanted: set[str]) -> Iterator[tuple[Sentence, set[str]]]:
    """Sentences to read, each with the clips to cut from it, chosen so that little is wasted."""
    wanted = set(wanted)

    def worth(sentence: Sentence) -> float:
        useful = sum(len(phrase.text) for phrase in sentence if phrase.clip in wanted)
        return useful / sum(len(phrase.text) for phrase in sentence)

    while everything := [sentence for sentence in everything if worth(sentence)]:
        best = max(everything, key=worth)
        cuts = wanted & {phrase.clip for phrase in best}
        wanted -= cuts
        yield best, cuts


def save_index(clips: dict[str, Entry], sounds: str) -> None:
    """One clip to a line, for short diffs; replaced whole, so that Ctrl-C loses nothing."""
    rows = ",\n".join(f'"{name}": {json.dumps(clips[name])}' for name in sorted(clips))
    draft = CLIP_INDEX.with_suffix(".draft")
    draft.write_bytes(f'{{"version": 1, "sounds": "{sounds}", "clips": {{\n{rows}\n}}}}\n'.encode())
    draft.replace(CLIP_INDEX)


def main() -> None:
    import soundscape
    from narrator import Narrator, save_clip

    index = json.loads(CLIP_INDEX.read_bytes())
    if index.get("sounds") != sounds_stamp():
        print("Synthesising the ambience and the sounds.")
        soundscape.render(SOUNDS)
    sounds = sounds_stamp()

    everything = script()
    phrases = {phrase for sentence in everything for phrase in sentence}
    needed = {phrase.clip for phrase in phrases}
    clips = {name: entry for name, entry in index["clips"].items() if name in needed}
    orphans = [path for path in CLIPS.glob("*.mp3") if path.stem not in needed]
    for path in orphans:
        path.unlink()
    save_index(clips, sounds)

    wanted = stale(phrases, clips)
    narrator = Narrator()
    for sentence, cuts in takes(everything, wanted):
        print(" | ".join(phrase.text for phrase in sentence), flush=True)
        spoken = narrator.read([(phrase.script, corrections(phrase)) for phrase in sentence])
        for phrase, samples in zip(sentence, spoken, strict=True):
            if phrase.clip in cuts:
                length = save_clip(CLIPS / f"{phrase.clip}.mp3", samples)
                clips[phrase.clip] = {"ms": length, "stamp": str(clip_stamp(phrase))}
        save_index(clips, sounds)
    print(f"{len(wanted)} clips rendered, {len(orphans)} removed, {len(clips)} in all.")


if __name__ == "__main__":
    main()
