"""Compares OLED images with golden images. `UPDATE_GOLDEN=1 make test` regenerates them."""

import os

from PIL import Image


def assert_matches_golden_images(images_by_name, golden_directory, output_directory):
    for name, image in images_by_name.items():
        directory = golden_directory if os.environ.get("UPDATE_GOLDEN") else output_directory
        image.save(directory / f"{name}.png")
    golden_images = {
        path.stem: Image.open(path).tobytes() for path in golden_directory.glob("*.png")
    }
    assert set(golden_images) == set(images_by_name)
    changed = [
        name for name, image in images_by_name.items() if image.tobytes() != golden_images[name]
    ]
    assert not changed, (
        f"{changed} differ from their golden images; the actual images are in {output_directory}"
    )
