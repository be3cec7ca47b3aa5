"""What a saved HTML report holds, by the standard library's parser."""

from html.parser import HTMLParser
from pathlib import Path


class Report(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.rows, self.ids, self.addresses = [], [], [], []
        self._words, self._in_cell = [], False
        self.feed(Path(path).read_text("utf-8"))
        self.text = " ".join(self._words)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [v for k, v in attributes if k in ("src", "href") and v[0] != "#"]
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self._words.append(data)
        if self.tags[-1:] == ["code"]:
            self.ids.append(data)
        elif self._in_cell:
            self.rows[-1][-1] += data
