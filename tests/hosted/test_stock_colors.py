"""color_elements replaces overrides, so a wrong parameter must stop it before it is sent."""

from tests.hosted.actions import ActionCase


class WrongParameter(ActionCase):
    def test_nothing_is_coloured(self):
        self.open()
        cases = {"Mrak": "Mark", "mark": "Revit spells it 'Mark'", "Number": "Nothing was coloured"}
        for name, advice in cases.items():
            with self.subTest(name):
                asked = {"categoryName": "Walls", "parameterName": name}
                self.refused("invalid_arguments", advice, "color_elements", **asked)
