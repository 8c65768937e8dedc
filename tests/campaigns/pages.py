"""Reading pages and sending their forms, without a browser."""

from lxml import html


def form_on(client, url, **changes):
    """What a browser would send for the page's last form, with some values changed."""
    page = client.get(url) if isinstance(url, str) else url
    form = html.fromstring(page.content.decode()).xpath("//main//form[@method='post']")[-1]
    return dict(form.form_values()) | changes


def send(client, url, **changes):
    return client.post(url, form_on(client, url, **changes), follow=True)


def text(response):
    return " ".join(html.fromstring(response.content.decode()).text_content().split())
