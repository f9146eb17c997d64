"""Real conversations, read from a file and played against a design.

Another name for a column goes in `columns`, and one for a speaker in `speakers`.
"""

from simulator.scenarios.transcripts.play import Played, TranscriptRun, play_transcript, try_transcripts
from simulator.scenarios.transcripts.reader import Transcript, Transcripts, read_transcripts

__all__ = [
    "Played",
    "Transcript",
    "TranscriptRun",
    "Transcripts",
    "play_transcript",
    "read_transcripts",
    "try_transcripts",
]
