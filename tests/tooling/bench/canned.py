"""The stand-in with ready-made replies, so that its own work does not hide a server's."""

import json
import sys

from tests.standins.socket import StandIn

VIEW = {
    "Id": 312,
    "UniqueId": "5f3c1a52-7d0e-4b59-9a44-0c2f6e1d8b73-00000138",
    "Name": "Level 1",
    "ViewType": "FloorPlan",
    "IsTemplate": False,
    "Scale": 100,
    "DetailLevel": "Coarse",
}


def rooms(megabytes):
    def room(number):
        return {
            "id": 400_000 + number,
            "uniqueId": f"5f3c1a52-7d0e-4b59-9a44-0c2f6e1d8b73-{number:08x}",
            "name": f"Büro 办公室 {number}",
            "number": str(number),
            "level": f"Level {number % 40}",
            "area": 120.5 + number / 7,
            "volume": 1100.25 + number / 3,
            "perimeter": 44.125,
            "unboundedHeight": 9.84251968503937,
            "department": "Admin",
            "comments": "",
            "phase": "New Construction",
            "occupancy": "",
        }

    each = len(json.dumps(room(20_000), ensure_ascii=False, separators=(",", ":")).encode())
    listed = [room(number) for number in range(int(megabytes * 1e6 / each))]
    area = sum(room["area"] for room in listed)
    return {"totalRooms": len(listed), "totalArea": area, "rooms": listed, "success": True}


if __name__ == "__main__":
    with StandIn(port=int(sys.argv[1])) as addin:
        addin.answer("get_current_view_info", VIEW)
        addin.answer("export_room_data", rooms(float(sys.argv[2])))
        print(addin.port, flush=True)
        sys.stdin.read()
