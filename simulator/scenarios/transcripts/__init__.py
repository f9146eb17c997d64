"""Real conversations, read from a file and played against a design.

Another name for a column or a speaker goes in the word lists at the top of `reader`.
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
