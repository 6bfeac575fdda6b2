from io import BytesIO

from PIL import Image, ImageChops, ImageStat

from render.avatar import avatar_png
from tools.avatar import FILE


def test_the_shipped_avatar_is_the_one_that_is_drawn():
    """Releases of Pillow smooth an edge a little differently."""
    with Image.open(BytesIO(avatar_png())) as drawn, Image.open(FILE) as shipped:
        assert drawn.size == shipped.size == (512, 512)
        assert max(ImageStat.Stat(ImageChops.difference(drawn, shipped)).mean) < 0.5
