"""One browser's choice of model. It lives in memory only, and so does a typed key."""

import os
from dataclasses import replace

from designer.i18n import tr_noop
from simulator.llm import PRESETS, Model, Service, environment_service
from simulator.llm.connection_test import check_connection
from simulator.server.app_files import MODEL_VARIABLE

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

    def choose(self, preset: str) -> None:
        self.preset, self.settings.service = preset, self.presets[preset]

    def set_address(self, url: str) -> None:
        """A key is forgotten with the address that it was typed for."""
        self.settings.service = Service(url.strip(), self.settings.service.model)

    def set_model(self, name: str) -> None:
        self.settings.service = replace(self.settings.service, model=name.strip())

    def set_key(self, key: str) -> None:
        self.settings.service = replace(self.settings.service, typed_key=key.strip())

    def test_connection(self) -> str:
        return check_connection(self.settings)
