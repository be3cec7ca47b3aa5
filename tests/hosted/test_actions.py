"""What each action does to the sample model, checked against the host's own stored state."""

from tests.hosted.actions import ActionCase, mm


class Elements(ActionCase):
    def test_move_reports_what_stayed_and_why(self):
        self.open("workshared")
        before = self.host.snapshot()
        ids = [5000000001, 2202, 2211, 1002, 2001, 103, 205, 205]
        answer = self.client.call("move_elements", elementIds=ids, dxMm=0, dyMm=-12.5)
        data = answer.data
        self.assertEqual(answer.json["skippedCount"], 5)
        self.assertEqual(data["summary"], "Move 2 of 7 elements: done.")
        skipped = {"inGroup": [2211], "pinned": [2202], "ownedByOthers": [1002], "hosted": [2001]}
        self.assertEqual(data["skipped"], {**skipped, "constrained": [103]})
        self.assertEqual(data["verification"]["changed"], [5000000001, 205])
        wall = data["verification"]["after"]["elements"][0]
        self.assertEqual(
            (wall["boundingBoxMinMm"][1], wall["boundingBoxMaxMm"][1]), (7887.5, 8087.5)
        )
        after = self.host.snapshot()
        self.assertEqual(
            {key for key in before if before[key] != after[key]}, {"5000000001", "205"}
        )

    def test_a_move_that_goes_only_part_of_the_way_is_rolled_back(self):
        words = "2001 has moved by [300, 0, 0] instead of [300, 400, 0]"
        move = {"elementIds": [2001, 2201], "dxMm": 300, "dyMm": 400}
        data = self.refused("revit_error", words, "move_elements", **move)
        self.assertEqual([failure["elementIds"] for failure in data["failures"]], [[2001]])
        words = "2201 has moved by [300, 0, 0] instead of [300, 0, 50]"
        self.refused("revit_error", words, "move_elements", **move | {"dyMm": 0, "dzMm": 50})

    def test_a_group_member_that_moves_with_its_group_is_not_skipped(self):
        data = self.do("move_elements", elementIds=[5001, 2211], dxMm=300, dyMm=0)
        self.assertIn(2211, data["verification"]["changed"])
        self.assertEqual(data["skipped"]["inGroup"], [])

    def test_a_move_too_small_for_the_rounded_box_is_not_blamed_on_a_constraint(self):
        data = self.do("move_elements", elementIds=[2201], dxMm=0.01, dyMm=0)
        self.assertEqual(data["summary"], "Move 1 element: done.")
        self.assertEqual(
            (data["skipped"]["constrained"], data["verification"]["changed"]), ([], [])
        )

    def test_a_nested_family_moves_only_with_its_parent(self):
        offset = {"dxMm": 0, "dyMm": 100}
        self.refused("not_editable", "by a host", "move_elements", elementIds=[2203], **offset)
        data = self.do("move_elements", elementIds=[2203, 2201], **offset)
        self.assertEqual(data["verification"]["changed"], [2203, 2201])

    def test_what_can_never_be_moved_or_deleted_is_named(self):
        for tool, arguments, words in (
            (
                "move_elements",
                {"elementIds": [2201, 301, 4002], "dxMm": 9, "dyMm": 0},
                "301, 4002:",
            ),
            ("delete_elements", {"elementIds": [2201, 4001]}, "Leave out 4001:"),
            ("delete_elements", {"elementIds": [2201, 701]}, "701: a link is removed with"),
        ):
            self.refused("invalid_arguments", words, tool, **arguments)

    def test_a_long_list_of_ids_takes_one_round_trip(self):
        self.open("large", elements=20_000)
        ids = [*range(1_000_000, 1_020_000), 5000000001, 1001]
        self.do("select_elements", elementIds=[])
        self.assertEqual(self.round_trips(lambda: self.do("select_elements", elementIds=ids)), 1)
        self.assertEqual(sorted(self.selection()), sorted(ids))

    def test_moving_nothing_or_an_unknown_id_fails(self):
        offset = {"dxMm": 0, "dyMm": 100}
        self.refused(
            "not_editable",
            "1 pinned; 1 held by a host",
            "move_elements",
            elementIds=[2202, 2001],
            **offset,
        )
        self.refused("invalid_arguments", "id 99", "move_elements", elementIds=[2201, 99], **offset)

    def test_place_family_lands_on_its_level_turned(self):
        data = self.do(
            "place_family",
            family="desk",
            typeName="1200 X 600MM",
            xMm=1000,
            yMm=2000,
            level="level 2",
            rotationDeg=90,
        )
        self.assertEqual(
            data["verification"]["after"],
            {
                "id": data["id"],
                "category": "Furniture",
                "family": "Desk",
                "type": "1200 x 600mm",
                "level": "Level 2",
                "boundingBoxMinMm": [700, 1400, 3000],
                "boundingBoxMaxMm": [1300, 2600, 3750],
            },
        )
        self.assertEqual(mm(self.stored(data["id"])["Point"]), [1000, 2000, 3000])
        self.assertNotIn("warnings", data)

    def test_a_type_that_was_not_named_is_pointed_out(self):
        at = {"xMm": 0, "yMm": 0, "level": "Level 1", "dryRun": True}
        data = self.do("place_family", family="Desk", **at)
        self.assertIn("'1200 x 600mm' was used: the first of 2", data["warnings"][0])
        self.assertTrue(data["verification"]["wouldCreate"])
        self.assertNotIn("warnings", self.do("place_family", family="Chair", **at))

    def test_place_family_names_the_fix(self):
        at = {"xMm": 0, "yMm": 0, "level": "Level 1"}
        data = self.refused(
            "invalid_arguments", "Did you mean Desk?", "place_family", family="Dsk", **at
        )
        self.assertEqual(data["closestFamilies"], [{"name": "Desk", "category": "Furniture"}])
        self.refused("invalid_arguments", "1600 x 800mm", "place_family", family="Desk: 1600", **at)
        self.refused(
            "invalid_arguments", "needs a host", "place_family", family="Single-Flush", **at
        )
        self.refused(
            "invalid_arguments",
            "Level 1",
            "place_family",
            family="Desk",
            **at | {"level": "Levl 1"},
        )

    def test_create_wall(self):
        data = self.do(
            "create_wall",
            startMm=[0, -1000],
            endMm=[5000, -1000],
            level="Level 2",
            wallType="Interior - Partition 100mm",
            heightMm=2400,
        )
        after = data["verification"]["after"]
        self.assertEqual(
            (after["boundingBoxMinMm"], after["boundingBoxMaxMm"]),
            ([0, -1050, 3000], [5000, -950, 5400]),
        )
        stored = self.stored(after["id"])
        self.assertEqual((stored["TypeId"], stored["LevelId"]), (303, 102))

    def test_an_ambiguous_name_lists_its_candidates(self):
        self.open("sample", "ActionNamesakes", "TurnedLink")
        wall = {"startMm": [0, 0], "endMm": [0, 900], "level": "Roof", "wallType": "Storefront"}
        for tool, arguments, ids in (
            ("create_wall", wall, "304"),
            (
                "remove_links",
                {"links": ["structure.rvt"]},
                "701 (Structure.rvt, revit); 703 (Structure.rvt, revit)",
            ),
            ("set_view_visibility", {"view": "Level 1", "hideCategories": ["Doors"]}, "4006"),
            ("align_link_datums", {"link": "Structure.rvt"}, "7003"),
        ):
            self.refused("invalid_arguments", ids, tool, **arguments)

    def test_delete_shows_dependents_then_removes_exactly_those(self):
        before, ids = self.host.snapshot(), [1001, 2202]
        asked = self.harmless("delete_elements", elementIds=ids).data
        plan = asked["plan"]
        self.assertEqual(
            [row[:2] for row in plan["dependents"]["rows"]], [[2001, "Doors"], [2004, "Doors"]]
        )
        self.assertEqual(plan["pinned"], [2202])
        self.assertIn("2 dependents (2 Doors); 1 pinned.", asked["confirmationText"])
        data = self.do("delete_elements", elementIds=ids, confirmToken=asked["confirmToken"])
        self.assertEqual(data["summary"], "Delete 2 elements and 2 dependents: done.")
        self.assertEqual(
            data["verification"],
            {
                "before": {"requested": ids, "dependents": [2001, 2004]},
                "after": {"stillPresent": []},
                "changed": [1001, 2001, 2004, 2202],
            },
        )
        self.assertEqual(
            before.keys() - self.host.snapshot().keys(), {"1001", "2001", "2004", "2202"}
        )

    def test_delete_reports_group_members(self):
        self.assertEqual(self.do("delete_elements", elementIds=[5001])["plan"]["inGroup"], [2211])

    def test_delete_refuses_when_a_dependent_is_another_users(self):
        self.open("workshared")
        data = self.refused("not_editable", "colleague", "delete_elements", elementIds=[1005])
        self.assertEqual(data["ownedByOthers"], [{"id": 2002, "owner": "colleague"}])

    def test_a_long_plan_keeps_its_token_and_true_total_on_the_first_page(self):
        self.open("large", elements=4000)
        ids = list(range(1_000_000, 1_003_000))
        answer = self.client.call("delete_elements", elementIds=ids)
        self.assertLessEqual(len(answer.text), 8000)
        self.assertEqual(answer.data["plan"]["requested"]["total"], 3000)
        self.do("delete_elements", elementIds=ids, confirmToken=answer.data["confirmToken"])
        self.assertEqual(sum(len(key) == 7 for key in self.host.snapshot()), 1000)


class Links(ActionCase):
    def removed(self, **arguments):
        self.open()
        before = self.host.snapshot()
        data = self.confirm("remove_links", **arguments)
        gone = sorted(map(int, before.keys() - self.host.snapshot().keys()))
        self.assertEqual(data["verification"]["changed"], gone)
        return gone

    def test_kinds_decide_what_a_star_means(self):
        self.assertEqual(self.removed(links="*"), [701, 702, 711, 7001, 7002, 7101])
        self.assertEqual(
            self.removed(links=["*"], kinds=["cad"], includeImportedCad=True),
            [711, 712, 7101, 7102],
        )
        self.assertEqual(self.removed(links=["*"], kinds=["image"]), [721, 7201])
        self.assertEqual(self.removed(links=["services.rvt", 711, "711"]), [702, 711, 7002, 7101])

    def test_a_name_needs_no_rvt(self):
        self.assertEqual(self.removed(links=["services"]), [702, 7002])

    def test_what_is_not_a_link_of_those_kinds_is_refused(self):
        for links, words in (
            (["Struct"], "Did you mean Structure.rvt"),
            (["Structure.rvt", "Detail.dwg"], "includeImportedCad"),
            (["Logo.png"], "kind image"),
            ([1001], "Unknown link"),
        ):
            self.refused("invalid_arguments", words, "remove_links", links=links)
        self.refused(
            "invalid_arguments", "no link", "remove_links", links="*", kinds=["point_cloud"]
        )

    def test_a_preview_never_commits_the_removal(self):
        self.host.fail_next_commit()
        data = self.harmless("remove_links", links=["Structure.rvt"], dryRun=True).data
        link = {"id": 701, "name": "Structure.rvt", "kind": "revit", "instanceCount": 1}
        self.assertEqual(data["linkRemoval"]["removed"], [link])

    def test_a_local_copy_is_warned_and_a_central_refused(self):
        self.open("workshared")
        self.assertIn("next sync", self.do("remove_links", links="*")["confirmationText"])
        self.open("workshared", "OpenedAsCentral")
        self.refused("not_editable", "central", "remove_links", links="*")


class Screen(ActionCase):
    def visible_walls(self):
        return self.host.run(
            "return new FilteredElementCollector(document, document.ActiveView.Id)"
            ".OfClass(typeof(Wall)).Select(wall => wall.Id.Value).ToList();"
        )

    def test_select_replaces_and_clears_without_an_undo_entry(self):
        for ids in ([1001, 5000000001], [2001], []):
            data = self.do("select_elements", elementIds=ids)
            self.assertEqual((data["count"], self.selection()), (len(ids), ids))
            self.assertNotIn("undoName", data)
        self.assertEqual(self.host.undo_entries(), [])

    def test_select_with_an_unknown_id_keeps_the_selection(self):
        self.do("select_elements", elementIds=[2001])
        self.refused("invalid_arguments", "id 99", "select_elements", elementIds=[1001, 99])

    def test_show_opens_a_view_only_when_it_must(self):
        for ids, view, opened in (
            ([1001], "Level 1", False),
            ([1006], "Level 2", True),
            ([1001], "Level 1", False),
            ([1001, 1006], "{3D}", True),
        ):
            data = self.do("show_elements", elementIds=ids)
            self.assertEqual((data["activeView"], data["viewOpened"]), (view, opened))
            self.assertEqual(self.host.run("return document.ActiveView.Name;"), view)
            self.assertEqual(self.selection(), ids)

    def test_show_reports_what_no_view_shows(self):
        data = self.do("show_elements", elementIds=[1001, 301], select=False)
        self.assertEqual((data["count"], data["notInView"], self.selection()), (1, [301], []))
        self.refused("invalid_arguments", "not found in", "show_elements", elementIds=[301])

    def test_isolating_a_group_or_a_family_keeps_its_parts_in_sight(self):
        self.do("show_elements", elementIds=[5001, 2201])
        self.do("isolate_elements", elementIds=[5001, 2201])
        visible = self.host.run(
            "return new FilteredElementCollector(document, document.ActiveView.Id)"
            ".OfClass(typeof(FamilyInstance)).Select(each => each.Id.Value).ToList();"
        )
        self.assertEqual(sorted(visible), [2201, 2203, 2211])

    def test_reset_wins_over_ids_and_says_so(self):
        self.do("isolate_elements", elementIds=[1001])
        answer = self.client.call("isolate_elements", elementIds=[1001], reset=True)
        self.assertEqual(answer.data["verification"]["after"], {"isolated": False})
        self.assertEqual(answer.json["skipped"][0]["what"], "elementIds")

    def test_isolate_replaces_an_isolation_and_reset_ends_it(self):
        everything = self.visible_walls()
        self.do("isolate_elements", elementIds=[1001])
        data = self.do("isolate_elements", elementIds=[1002, 1006])
        self.assertEqual((self.visible_walls(), data["notInView"]), ([1002], [1006]))
        data = self.do("isolate_elements", reset=True)
        self.assertEqual(data["verification"]["after"], {"isolated": False})
        self.assertEqual(self.visible_walls(), everything)
