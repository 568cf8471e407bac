"""The pictures: animals, dice and icons. All are drawn by code, so they are sharp at any size."""
