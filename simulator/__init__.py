"""Running a design: the conversation kernel, language understanding, scenarios, simulation and export.

What a state does is decided in `kernel`. A new command goes in `cli`, and an action of the app in
`workspace`.
"""

from datetime import datetime

from designer.expressions.dates import provide_date_reader
from designer.text.encoder import provide_encoder
from simulator.encoder_files import installed_encoder


def _read_date(text: str, kind: str, now: datetime) -> str | None:
    from simulator.nlu.entities.standalone_dates import read_alone  # Slow to import, and seldom needed.

    return read_alone(text, kind, now)


# The app, the command, a library user and a worker process all pass through here, so they read alike.
provide_encoder(installed_encoder)
provide_date_reader(_read_date)
