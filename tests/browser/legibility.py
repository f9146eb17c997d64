"""Finding text that is too small or too faint to read from the back of a room."""

_SCRIPT = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const above = (element) => element.parentElement ?? element.getRootNode().host;
    const lineage = (element) => (element ? [...lineage(above(element)), element] : []);
    const luminance = (layers) => {
        for (const layer of layers) { pen.fillStyle = layer; pen.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) => value / 255)
            .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const everything = (root) => [...root.querySelectorAll('*')]
        .flatMap((each) => [each, ...(each.shadowRoot ? everything(each.shadowRoot) : [])]);
    return everything(document.body).flatMap((element) => {
        const text = [...element.childNodes].map((node) => node.nodeValue ?? '').join('').trim();
        const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
            && element.getBoundingClientRect().width > 1;
        if (!text || !shown || element.closest(':disabled, [data-disabled], [disabled]')) return [];
        const style = getComputedStyle(element), drawn = element instanceof SVGElement;
        const behind = ['#fff', ...lineage(element).map((each) => getComputedStyle(each).backgroundColor)];
        const shape = drawn && element.parentElement.querySelector(':scope > .outline, :scope.badge > rect');
        if (shape) behind.push(getComputedStyle(shape).fill);
        const [back, front] = [luminance(behind), luminance([...behind, drawn ? style.fill : style.color])];
        const contrast = Math.max(back / front, front / back), size = parseFloat(style.fontSize);
        return contrast < 4.5 || size < 14 ? [`${text.slice(0, 30)}: ${size}px, ${contrast.toFixed(1)}`] : [];
    });
}"""


def hard_to_read(page):
    """Each text under 14 pixels, or with a contrast under 4.5 to 1."""
    return page.evaluate(_SCRIPT)
