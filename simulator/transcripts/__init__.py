"""Real conversations, read from a file and played against a design."""

from simulator.transcripts.playing import Played, Trial, play_transcript, try_transcripts
from simulator.transcripts.reading import Transcript, Transcripts, read_transcripts

__all__ = [
    "Played",
    "Transcript",
    "Transcripts",
    "Trial",
    "play_transcript",
    "read_transcripts",
    "try_transcripts",
]
