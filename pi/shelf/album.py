"""A shelf as a PDF."""

import io
from gettext import NullTranslations

import pygame
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from display.screens.shelf.album import pages
from display.views import Avatar
from pi.record_book import RecordBook
from pi.shelf.collection import Collection
from pi.store import Player, Store


def pdf(store: Store, person: Player, language: NullTranslations) -> bytes:
    """Raises StoreError if the games cannot be read.

    The pages are pictures, drawn as the screen is, so that a name in any script is printed.
    """
    kept = Collection(RecordBook(store), person, "{:%Y-%m-%d}".format).finish()
    file = io.BytesIO()
    document = Canvas(file, A4, invariant=True)
    document.setTitle(person.name)
    player = Avatar(person.name, person.animal)
    for page in pages(player, kept.bugs, kept.quilts, kept.badges, language):
        picture = Image.fromarray(pygame.surfarray.array3d(page).swapaxes(0, 1))
        document.drawImage(ImageReader(picture), 0, 0, *A4)
        document.showPage()
    document.save()
    return file.getvalue()
