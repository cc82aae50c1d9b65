import re

from matches.balance import draft
from matches.balance.admin.scope import Scope
from matches.balance.models import Edit
from matches.balance.publishing import service
from matches.balance.tables import SkillAmount

Q_DAMAGE = {"skill": "lee_sin.Q", "name": "damage"}


def edit(table, where, **cells):
    with draft.editing(None, Edit.Way.FORM):
        assert table.objects.filter(**where).update(**cells)


def delete(table, key):
    with draft.editing(None, Edit.Way.FORM) as sheets:
        draft.overwrite(Scope(table, (key,)).replaced(sheets, {}))


def set_q_damage(first_rank):
    edit(SkillAmount, Q_DAMAGE, base=[first_rank, 80, 105, 130, 155])


def q_damage(patch):
    return patch.balance.champions["lee_sin"].skills["Q"].amounts["damage"].base[0]


def publish(**notes):
    return service.publish(by=None, notes=service.Notes(**notes))


def conflicts_in(html):
    return sorted(set(re.findall(r'name="(conflict-\w+)"', html)))
