"""One browser's choice of model. It lives in memory only, and so does a typed key."""

import os
from dataclasses import replace

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.text.encoder import current_encoder
from simulator.encoder_files import install_encoder
from simulator.llm import JOBS, PRESETS, Model, Service, environment_service
from simulator.llm.connection_test import check_connection
from simulator.server.app_files import MODEL_VARIABLE

__all__ = ["JOBS", "OFFLINE", "ModelChoice"]

# The names of presets are their keys too, and go through `tr` where they are shown.
OFFLINE, FROM_ENVIRONMENT = tr_noop("None (offline)"), tr_noop("From the environment")


class ModelChoice:
    def __init__(self) -> None:
        named = os.environ.get(MODEL_VARIABLE, "")
        self.presets = {OFFLINE: Service(), **PRESETS}
        if named or os.environ.get("OPENAI_BASE_URL"):
            self.presets[FROM_ENVIRONMENT] = environment_service(named)
        self.preset = FROM_ENVIRONMENT if named else OFFLINE
        self.settings = Model(self.presets[self.preset])

    @property
    def model(self) -> Model | None:
        return None if self.preset == OFFLINE else self.settings

    def required_model(self) -> Model:
        if (model := self.model) is None:
            raise InputError(tr("Choose a model first."))
        return model

    def choose(self, preset: str) -> None:
        self.preset, self.settings.service = preset, self.presets[preset]

    def set_address(self, url: str) -> None:
        """This also forgets the typed key, which was meant for the previous address."""
        self.settings.service = Service(url.strip(), self.settings.service.model)

    def set_model(self, name: str) -> None:
        self.settings.service = replace(self.settings.service, model=name.strip())

    def set_key(self, key: str) -> None:
        self.settings.service = replace(self.settings.service, typed_key=key.strip())

    def test_connection(self) -> str:
        return check_connection(self.settings)

    @property
    def has_encoder(self) -> bool:
        """Whether offline understanding has the sentence encoder, which every tab shares."""
        return current_encoder() is not None

    def download_encoder(self) -> None:
        install_encoder()
