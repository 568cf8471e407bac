"""Just enough PDF for flat shapes and Helvetica. Lengths are in mm, from a page's top left."""

import zlib
from collections.abc import Sequence

Point = tuple[float, float]
Rgb = tuple[int, int, int]

BLACK = (0, 0, 0)
_POINTS_PER_MM = 72 / 25.4


class Page:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        scale = f"{_POINTS_PER_MM:.6f}"
        self.steps = [f"{scale} 0 0 -{scale} 0 {height * _POINTS_PER_MM:.3f} cm 1 j"]

    def fill(self, corners: Sequence[Point], colour: Rgb) -> None:
        self.steps.append(f"{_colour(colour)} rg {_path(corners)} f")

    def outline(self, corners: Sequence[Point], width: float, colour: Rgb = BLACK) -> None:
        """A closed shape's edge, or with two corners, a line."""
        self.steps.append(f"{_colour(colour)} RG {width:.3f} w {_path(corners)} s")

    def write(self, x: float, baseline: float, text: str, size: float, bold: bool = False) -> None:
        """`size` is in points, and `text` is limited to Windows-1252."""
        font = f"/{'Bold' if bold else 'Plain'} {size / _POINTS_PER_MM:.3f} Tf"
        place = f"1 0 0 -1 {x:.3f} {baseline:.3f} Tm"
        self.steps.append(f"0 g BT {font} {place} <{text.encode('cp1252').hex()}> Tj ET")


def document(pages: Sequence[Page]) -> bytes:
    """The pages as a file that asks to be printed at its true size."""
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        font.format("Helvetica").encode(),
        font.format("Helvetica-Bold").encode(),
    ]
    for page in pages:
        box = f"[0 0 {page.width * _POINTS_PER_MM:.3f} {page.height * _POINTS_PER_MM:.3f}]"
        drawing = zlib.compress("\n".join(page.steps).encode())
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox {box} /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /Plain 3 0 R /Bold 4 0 R >> >> >>".encode(),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream"
            % (len(drawing), drawing),
        ]

    file, index = b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    count = len(objects) + 1
    ending = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (count, len(file))
    return file + b"xref\n0 %d\n" % count + index + ending


def _colour(colour: Rgb) -> str:
    return " ".join(f"{part / 255:.4f}" for part in colour)


def _path(corners: Sequence[Point]) -> str:
    return " ".join(f"{x:.3f} {y:.3f} {'l' if k else 'm'}" for k, (x, y) in enumerate(corners))
