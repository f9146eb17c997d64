"""What a design does."""

from designer.likeness.encoder import provide_encoder
from simulator.encoder_model import installed_encoder

# The app, the command, a library user and a worker process all pass through here, so they read alike.
provide_encoder(installed_encoder)
