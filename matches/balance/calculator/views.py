from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from matches.balance import draft
from matches.balance.calculator import answers
from matches.balance.calculator.forms import CalculatorForm
from matches.balance.pages import designer_page, render_page
from matches.core.patches import current_patch


@designer_page
@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    patches = {gettext("Live patch"): current_patch()}
    checked = draft.check()
    if drafted := checked.patch:
        patches[gettext("Draft")] = drafted
    form = CalculatorForm(list(patches.values()), request.GET)
    context: dict[str, Any] = {"form": form, "draft_check": checked, "draft_has_errors": drafted is None}
    if form.is_valid():
        question = form.question()
        given = [answers.answer(title, patch, question, form.names) for title, patch in patches.items()]
        context["problems"] = [each for each in given if each.problem]
        if results := [each.result for each in given if each.result]:
            context |= {
                "answered": [each for each in given if each.result],
                "unreachable": not all(each.reachable for each in results),
                "totals": answers.totals(results),
                "stats": [answers.stat_lines(each) for each in results],
                "rows": answers.rows(results, form.names),
            }
    return render_page(request, "calculator", gettext("Damage calculator"), context)
