"""One browser's choice of model. A typed key lives in memory only."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from designer.errors import InputError
from designer.i18n import commas, tr, tr_noop
from designer.text.encoder import current_encoder
from simulator.encoder_files import install_encoder
from simulator.llm import JOBS, PRESETS, Model, Service, environment_service
from simulator.llm.connection_test import check_connection
from simulator.llm.failures import SHORTEST_REAL_KEY, CallError
from simulator.llm.model_list import ListedModel, list_models
from simulator.server.app_files import MODEL_VARIABLE

__all__ = ["JOBS", "OFFLINE", "ModelChoice"]

# The names of presets are their keys too, and go through `tr` where they are shown.
OFFLINE, FROM_ENVIRONMENT = tr_noop("None (offline)"), tr_noop("From the environment")

_NAMES_IN_A_MESSAGE = 8
# Browsers drop a cookie of over 4 kB, and a character can take nine bytes in one.
_LONGEST_KEPT = 200
_KEY = re.compile(r"\b(sk-|gsk_|hf_|AIza)[\w-]{8}")
# A password, a query, or a long run of letters and digits in the path.
_SECRET_IN_AN_ADDRESS = re.compile(r"[@?#]|[^/:]/.*((?=[a-z]*\d)[a-z\d]{20}|[\da-f-]{36})", re.I)


class ModelChoice:
    def __init__(self) -> None:
        self._named = named = os.environ.get(MODEL_VARIABLE, "")
        self.presets = {OFFLINE: Service(), **PRESETS}
        if named or os.environ.get("OPENAI_BASE_URL"):
            self.presets[FROM_ENVIRONMENT] = environment_service(named)
        self.preset = FROM_ENVIRONMENT if named else OFFLINE
        self.settings = Model(self.presets[self.preset])
        # What the service at this address has listed.
        self.listed: list[ListedModel] = []
        self._had_a_key = False

    @property
    def model(self) -> Model | None:
        return None if self.preset == OFFLINE else self.settings

    def required_model(self) -> Model:
        if (model := self.model) is None:
            raise InputError(tr("Choose a model first."))
        return model

    def choose(self, preset: str) -> None:
        self.preset, self.settings.service = preset, self.presets[preset]
        self.listed, self._had_a_key = [], False

    def set_address(self, url: str) -> None:
        """This also forgets the typed key, which was meant for the previous address."""
        self.settings.service = Service(url.strip(), self.settings.service.model)
        self.listed, self._had_a_key = [], False

    def set_model(self, name: str) -> None:
        self.settings.service = replace(self.settings.service, model=name.strip())

    def set_key(self, key: str) -> None:
        self.settings.service = replace(self.settings.service, typed_key=key.strip())

    @property
    def lacks_a_key(self) -> bool:
        service = self.settings.service
        return not service.key and (service.is_hosted or self._had_a_key)

    def list_models(self) -> None:
        try:
            self.listed = list_models(self.settings.service)
        except CallError as error:
            raise InputError(
                tr("The models could not be listed: {fault}. You can still type a name.", fault=str(error))
            ) from None

    @property
    def model_warning(self) -> str | None:
        """What the service's list says against the named model."""
        name = self.settings.service.model
        if not name or not self.listed:
            return None
        spellings = (name, f"{name}:latest", name.removeprefix("models/"))
        found = next((model for model in self.listed if model.name in spellings), None)
        if found is None:
            return tr("The service does not list {model}.", model=name)
        if found.shutdown_date:
            return tr("The service shuts {model} down on {date}.", model=name, date=found.shutdown_date)
        return None

    def test_connection(self) -> str:
        """Also lists the models, if the service answers or the fault may be the model's name."""
        try:
            worked = check_connection(self.settings)
        except InputError as error:
            about_the_name = re.search("model|模型", str(error), re.I) and re.search("HTTP 4", str(error))
            if (about_the_name or not self.settings.service.model) and (names := self._names_if_listed()):
                offered = tr(" Its models include: {names}.", names=commas(names[:_NAMES_IN_A_MESSAGE]))
                raise InputError(str(error) + offered) from None
            raise
        self._names_if_listed()
        return worked

    def _names_if_listed(self) -> list[str]:
        with suppress(InputError):
            self.list_models()
        return [model.name for model in self.listed]

    @property
    def can_keep_address(self) -> bool:
        url = self.settings.service.base_url
        return self._can_keep(url) and not _SECRET_IN_AN_ADDRESS.search(url)

    def _can_keep(self, text: str) -> bool:
        key = self.settings.service.key
        holds_the_key = len(key) >= SHORTEST_REAL_KEY and key in text
        return len(text) <= _LONGEST_KEPT and not holds_the_key and not _KEY.search(text)

    def to_keep(self) -> str:
        """The choice as text for the browser to keep, with nothing in it that may be a key.

        A preset's own address and model are left out, so that they follow a newer version's.
        """
        service, usual = self.settings.service, self.presets[self.preset]
        kept = {"service": self.preset, "started_with": self._named}
        if service.url != usual.url:
            kept["address"] = service.base_url if self.can_keep_address else ""
        if service.model != usual.model:
            kept["model"] = service.model if self._can_keep(service.model) else ""
        if service.typed_key or self._had_a_key:
            kept["had_a_key"] = "1"
        return urlencode(kept, errors="replace")

    def restore(self, text: str) -> None:
        """Takes up what `to_keep` gave, unless the app has since been started with another `--model`."""
        kept = dict(parse_qsl(text, keep_blank_values=True))
        if kept.get("service") not in self.presets or self._named not in ("", kept.get("started_with")):
            return
        self.choose(kept["service"])
        usual = self.settings.service
        self.settings.service = Service(kept.get("address", usual.url), kept.get("model", usual.model))
        self._had_a_key = "had_a_key" in kept

    @property
    def has_encoder(self) -> bool:
        """Whether offline understanding has the sentence encoder, which every tab shares."""
        return current_encoder() is not None

    def download_encoder(self) -> None:
        install_encoder()
