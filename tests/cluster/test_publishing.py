from benchmarks.harness.table import start_bot_match
from benchmarks.harness.visitor import Visitor

PUBLISH = """
from matches.balance.publishing.service import Notes, publish
from matches.balance.tables import Item
Item.objects.filter(key="boots").update(price=317)
publish(by=None, notes=Notes())
"""


def test_a_patch_reaches_every_process_at_once(site, database):
    visitors = [Visitor(server) for server in site.servers]

    def patches_of_new_matches():
        codes = [start_bot_match(visitor).split("/")[2] for visitor in visitors]
        query = "SELECT number FROM matches_match JOIN balance_release USING (patch_id) WHERE code = ANY(%s)"
        return [number for (number,) in database.execute(query, [codes])]

    assert patches_of_new_matches() == [1, 1]
    done = site.servers[0].manage("shell", "-c", PUBLISH)
    assert done.returncode == 0, done.stderr

    assert patches_of_new_matches() == [2, 2]
    assert all("317" in visitor.get("/items/").text for visitor in visitors)
