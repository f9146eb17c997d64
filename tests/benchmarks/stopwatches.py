"""Scripts that time one action inside the browser, in milliseconds."""

NUDGE_UNTIL_SAVED = """(canvas) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error('not saved in a minute')), 60000);
    const [status, began] = [canvas.querySelector('.status'), performance.now()];
    canvas.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown' }));
    const stop = () => done(performance.now() - began);
    const saved = () => status.textContent === 'Saved' && requestAnimationFrame(stop);
    new MutationObserver(saved).observe(status, { childList: true });
})"""

_AWAIT_A_REPLY = """(chat, text) => {
    let began;
    document.addEventListener('keydown', () => (began = performance.now()), { once: true, capture: true });
    window.replied = new Promise((done, fail) => {
        setTimeout(() => fail(new Error('no reply in a minute')), 60000);
        const watcher = new MutationObserver(() => {
            if (!chat.textContent.includes(text)) return;
            watcher.disconnect();
            requestAnimationFrame(() => done(performance.now() - began));
        });
        watcher.observe(chat, { childList: true });
    });
}"""


def send(person, text):
    """The reply is drawn together with the message."""
    person.page.get_by_test_id("stChatInputTextArea").fill(text)
    person.chat.evaluate(_AWAIT_A_REPLY, text)
    person.page.keyboard.press("Enter")


def wait_for_the_reply(person):
    return person.page.evaluate("window.replied")
