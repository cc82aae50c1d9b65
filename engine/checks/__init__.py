"""The one validation of balance data. Loading asks the least of it, and publishing the most."""

from collections.abc import Mapping
from typing import Any

from engine.checks import loading, publishing, shape, suspect
from engine.checks.complaints import complaint
from engine.checks.findings import Checked
from engine.content import CONTENT, shipped_document
from engine.model.errors import BalanceError
from engine.model.patch import Patch


def check_balance(document: Mapping[str, Any]) -> Checked:
    """Whether the plain form of a `Balance` may be published. Warnings come once there are no errors."""
    balance, misshapen = shape.read(document, shipped_document())
    errors = [
        finding
        for finding in (*loading.check(balance, CONTENT), *publishing.check(balance, CONTENT))
        if not any(finding.place[: len(bad.place)] == bad.place for bad in misshapen)
    ]
    if misshapen or errors:
        return Checked(None, (*misshapen, *errors))
    patch = Patch(balance, CONTENT)
    findings = tuple(suspect.check(patch))
    if errors := [finding for finding in findings if finding.severity == "error"]:
        return Checked(None, tuple(errors))
    return Checked(patch, findings)


def loaded(document: object) -> Patch:
    balance, misshapen = shape.read(document)
    if errors := misshapen or list(loading.check(balance, CONTENT)):
        raise BalanceError(complaint(errors[0]))
    return Patch(balance, CONTENT)
