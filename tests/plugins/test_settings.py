import random

from pydantic import ValidationError

from retold.settings import Settings
from tests.plugins.php import php

TYPES = {"choice": "string", "text": "string"}


def test_each_setting_has_the_default_and_the_range_that_the_service_has():
    schema = Settings.model_json_schema()["properties"]
    ours = php("return Settings::all();")
    assert list(ours) == list(schema)
    for name, setting in ours.items():
        theirs = schema[name] | schema[name].get("anyOf", [{}])[0]
        assert setting | {"type": TYPES.get(setting["type"], setting["type"])} == {
            "type": theirs["type"],
            "default": theirs["default"],
            "choices": theirs.get("enum", []),
            "minimum": theirs.get("minimum", theirs.get("exclusiveMinimum")),
            "aboveMinimum": "exclusiveMinimum" in theirs,
            "maximum": theirs.get("maximum", theirs.get("maxLength")),
            "pattern": theirs.get("pattern"),
        }, name


def test_a_form_is_accepted_exactly_when_the_service_would_accept_it():
    chance = random.Random(1)
    values = [-1, 0, 0.05, 0.54, 0.55, 1, 1.01, 7, 8, 12.5, 500, 501, 36500, 36501]
    values = [*map(str, values), "keen", "dlpdm", "collection", "eng+chi_sim", "en", "true", "false", "nan", "1e999"]
    forms = [{name: value} for name in Settings.model_fields for value in values]
    forms += [{name: chance.choice(values) for name in ("review_from", "high_from")} for _ in range(300)]
    parsed = php(
        "return array_map(fn ($form) => Settings::faults($form) ? null : Settings::parse($form), $given['forms']);",
        forms=forms,
    )
    for form, ours in zip(forms, parsed, strict=True):
        try:
            theirs = Settings.model_validate(form).model_dump()
        except ValidationError:
            theirs = None
        assert ours == theirs, form


def test_values_are_read_as_people_type_them_and_as_they_were_stored():
    form = {"review_from": " 0,25 ", "keep_days": "", "join_archive": False, "count_quotations": True, "other": 1}
    expected = Settings(review_from=0.25, join_archive=False, count_quotations=True).model_dump()
    assert php("return Settings::parse(Settings::parse($given['form']));", form=form) == expected


def test_each_fault_is_named_by_its_setting():
    form = {"review_from": "0.9", "shortest_match": "", "method": ["passages"]}
    faults = {"review_from": "out_of_order", "shortest_match": "invalid", "method": "invalid"}
    assert php("return Settings::faults($given['form']);", form=form) == faults


def test_levels_are_entered_and_shown_in_per_cent():
    code = """
        $shares = Settings::fromPercentages($given['form']);
        return [$shares, (string) Settings::shown('review_from', 0.07), Settings::shown('shortest_match', 12)];
    """
    form = {"review_from": " 7,5 %", "high_from": "much", "shortest_match": "12"}
    assert php(code, form=form) == [form | {"review_from": 0.075}, "7", 12]
