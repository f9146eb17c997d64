"""The inputs of the business case. None of them affects a conversation."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from designer.i18n import tr, tr_noop
from designer.model.fields import Amount, Id, Part, Text, is_blank

InputName = Literal[
    "conversations",
    "minutes",
    "hourly_cost",
    "harm_cost",
    "build_cost",
    "running_cost",
    "input_price",
    "output_price",
    "input_tokens",
    "output_tokens",
]
INPUT_LABELS: dict[InputName, str] = {
    "conversations": tr_noop("Conversations a month"),
    "minutes": tr_noop("Minutes a person takes"),
    "hourly_cost": tr_noop("Hourly cost of a person"),
    "harm_cost": tr_noop("Cost of a harmed customer"),
    "build_cost": tr_noop("Cost to build"),
    "running_cost": tr_noop("Running cost a month"),
    "input_price": tr_noop("Price of a million tokens read"),
    "output_price": tr_noop("Price of a million tokens written"),
    "input_tokens": tr_noop("Tokens read in a model call"),
    "output_tokens": tr_noop("Tokens written in a model call"),
}


class Estimate(Part):
    """A number, with the lowest and the highest that it could plausibly be."""

    value: Amount
    low: Amount | None = None
    high: Amount | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(
                tr("the low end, {low:,f}, is above the high end, {high:,f}", low=self.low, high=self.high)
            )
        if self.low is not None and self.low > self.value:
            raise ValueError(
                tr("the low end, {low:,f}, is above the value, {value:,f}", low=self.low, value=self.value)
            )
        if self.high is not None and self.high < self.value:
            raise ValueError(
                tr(
                    "the high end, {high:,f}, is below the value, {value:,f}",
                    high=self.high,
                    value=self.value,
                )
            )
        return self


def _as_estimate(raw: Any) -> Any:
    return raw if isinstance(raw, dict | Estimate) or is_blank(raw) else {"value": raw}


def _at_least_one(estimate: Estimate) -> Estimate:
    if any(each is not None and each < 1 for each in (estimate.value, estimate.low)):
        raise ValueError(tr("there must be at least one conversation a month"))
    return estimate


def _a_percentage(estimate: Estimate) -> Estimate:
    if (estimate.high or estimate.value) > 100:
        raise ValueError(tr("a share of the conversations can be 100% at most"))
    return estimate


def _a_currency(code: str) -> str:
    from babel.numbers import is_currency  # slow to load

    if code and not is_currency(code.strip().upper()):
        raise ValueError(
            tr("“{code}” is not the code of a currency, such as USD, EUR or CNY", code=code[:60])
        )
    return code.strip().upper()


Estimated = Annotated[Estimate, BeforeValidator(_as_estimate)]


class Business(Part):
    """What the business case assumes. Whatever is left out has a default."""

    currency: Annotated[Text, AfterValidator(_a_currency)] = ""
    conversations: Annotated[Estimated, AfterValidator(_at_least_one)] | None = None
    minutes: Estimated | None = None
    hourly_cost: Estimated | None = None
    harm_cost: Estimated | None = None
    build_cost: Estimated | None = None
    running_cost: Estimated | None = None
    input_price: Estimated | None = None
    output_price: Estimated | None = None
    input_tokens: Estimated | None = None
    output_tokens: Estimated | None = None
    # Percentages of the conversations, by task or, in a design without tasks, by intent.
    mix: dict[Id, Annotated[Estimated, AfterValidator(_a_percentage)]] = {}
