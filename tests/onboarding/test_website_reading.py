import pytest

from onboarding.website import Problem, crawl, read_link, read_website
from tests.standins.website import ALL_JAVASCRIPT, EMPTY, Drip, Reply, Website, redirect

TEXT = "<p>Acme is a maker of anvils for workshops and foundries all over the country.</p>"


@pytest.fixture(autouse=True)
def allow_loopback(settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True


@pytest.fixture
def website():
    with Website() as server:
        yield server


def links(*urls):
    return TEXT + "".join(f'<a href="{url}"></a>' for url in urls)


def paths_read(website, start=""):
    return [page.url.removeprefix(website.url) for page in read_website(website.url + start).pages]


def test_the_pages_that_matter_are_read_once_each_and_no_others(website):
    wanted = ["/", "/about", "/products", "/contact", "/customers", "/news", "/team"]
    assert paths_read(website) == wanted
    assert sorted(website.paths) == sorted([*wanted, "/robots.txt"])


def test_a_pages_text_has_no_menu_cookie_notice_or_testimonial(website):
    home = read_website(website.url).pages[0]
    assert "We specialise in small cold rooms" in home.text
    assert not [clutter for clutter in ["Newsroom", "cookies", "our losses", "schema.org"] if clutter in home.text]


def test_a_page_that_never_answers_holds_up_no_other(website):
    website.hold("/about")
    site = read_website(website.url, seconds=1)
    assert [page.url.rpartition("/")[2] for page in site.pages] == ["", "products", "contact", "customers", "news"]


def test_no_more_than_the_limit_of_pages_is_read(website):
    topics = ["about", "products", "team", "contact", "customers", "news", "awards"]
    urls = [f"/{branch}/{topic}" for branch in range(30) for topic in topics]
    website.pages = {"/": links(*urls)} | {url: f"<p>{url}" for url in urls}
    assert len(paths_read(website)) == crawl.MAX_PAGES
    assert len(website.paths) == crawl.MAX_PAGES + 1


def test_a_page_that_robots_txt_forbids_is_not_requested_even_through_a_redirect(website):
    website.pages["/robots.txt"] = "User-agent: Vouchdesk\nDisallow: /team"
    website.pages["/news"] = redirect("/team")
    assert "/about" in paths_read(website)
    assert "/team" not in website.paths


@pytest.mark.parametrize("moved", [redirect, lambda url: f'<meta http-equiv="Refresh" content="0; URL={url}">'])
def test_a_home_page_that_moved_is_followed_to_its_new_site(website, moved):
    with Website({"/": moved(website.url)}) as old:
        site = read_website(old.url)
    assert f"{website.url}/about" in [page.url for page in site.pages]
    assert website.paths[0] == "/robots.txt"


def test_links_and_redirects_to_other_sites_are_not_followed(website):
    with Website() as other:
        website.pages = {"/": links(f"{other.url}/about", "/team"), "/team": redirect(f"{other.url}/team")}
        assert paths_read(website) == ["/"]
    assert other.requests == []


def test_on_a_shared_host_only_the_companys_folder_is_read(website):
    website.pages |= {"/acme": links("/acme/team", "/about"), "/acme/team": "<p>Our people"}
    assert paths_read(website, "/acme") == ["/acme", "/acme/team"]


@pytest.mark.parametrize("start", ["/acme", "/acme/contact"])
def test_a_lone_page_on_a_shared_host_is_not_joined_by_the_hosts_own_pages(website, start):
    website.pages[start] = links("/about", "/team")
    assert paths_read(website, start) == [start]
    with Website({"/": redirect(website.url + start)}) as domain:
        assert [page.url for page in read_website(domain.url).pages] == [website.url + start]


@pytest.mark.parametrize("start", ["/home", "/en-in/welcome.html", "/products/anvils"])
def test_the_address_of_one_page_leads_to_the_rest_of_its_site(website, start):
    website.pages[start] = links("/about")
    assert "/about" in paths_read(website, start)


def test_an_article_is_not_taken_for_the_topic_that_its_name_suggests(website):
    website.pages = {"/": links("/blog/about-anvils", "/services/leadership")}
    read_website(website.url)
    assert website.paths == ["/robots.txt", "/"]


def test_room_that_is_left_goes_to_brands_and_single_products(website):
    names = {"/brands.html": "", "/ourServices.html": "", "/p1.html": "Ball valves", "/privacy.html": "Privacy"}
    website.pages = {url: f"<p>{url}" for url in names}
    website.pages["/"] = TEXT + "".join(f'<a href="{url}">{name}</a>' for url, name in names.items())
    assert paths_read(website) == ["/", "/ourServices.html", "/brands.html", "/p1.html"]


def test_a_page_of_frames_is_what_its_own_frames_show(website):
    with Website() as other:
        frames = "".join(f'<frame src="{url}">' for url in ("menu.html", "main.html", other.url))
        website.pages |= {"/": f"<frameset>{frames}", "/menu.html": '<a href="/about">About</a>', "/main.html": TEXT}
        home, about, *_others = read_website(website.url).pages
    assert "maker of anvils" in home.text
    assert about.url.endswith("/about")
    assert other.requests == []


@pytest.mark.parametrize("route", ["/about", "/#/about"])
def test_an_app_is_rendered_at_each_route_even_if_its_host_does_not_know_them(website, route):
    def render(url, html, seconds):
        assert html == b"<script></script>"
        return "<p>Our story" if url.endswith("about") else links(route)

    website.pages = {"/": "<script></script>"}
    _home, about = read_website(website.url, render=render).pages
    assert (about.url, about.text) == (website.url + route, "Our story")


def test_a_link_gives_one_page_or_a_pdf(website):
    website.pages["/a.pdf"] = Reply(b"%PDF-1.7", headers={"Content-Type": "application/pdf"})
    assert read_link(f"{website.url}/a.pdf").pdf == b"%PDF-1.7"
    assert [page.url for page in read_link(f"{website.url}/about").pages] == [f"{website.url}/about"]


def test_a_page_served_at_many_addresses_counts_once(website):
    website.pages = dict.fromkeys(["/", "/about", "/team"], links("/about", "/team"))
    assert paths_read(website) == ["/"]


def test_a_site_with_no_https_is_read_over_http(website):
    site = read_website(website.url.replace("http", "https"))
    assert site.pages[0].url == f"{website.url}/"


def test_text_is_decoded_as_the_page_declares(website):
    html = f'<meta charset="windows-1252">{TEXT}<p>Café'
    website.pages = {"/": Reply(html.encode("cp1252"), headers={"Content-Type": "text/html"})}
    assert read_website(website.url).pages[0].text.endswith("Café")


@pytest.mark.parametrize(
    ("pages", "problem"),
    [
        (EMPTY, Problem.NO_TEXT),
        (ALL_JAVASCRIPT, Problem.NO_TEXT),
        ({"/": '<img alt="Image">' * 20}, Problem.NO_TEXT),
        ({"/": Reply(b"%PDF " * 50, headers={"Content-Type": "application/pdf"})}, Problem.NO_TEXT),
        ({}, Problem.UNREACHABLE),
        ({"/": Reply(TEXT.encode(), 500)}, Problem.UNREACHABLE),
        ({"/": redirect("/")}, Problem.UNREACHABLE),
        ({"/": redirect("file:///missing")}, Problem.UNREACHABLE),
        ({"/": TEXT, "/robots.txt": Reply(status=503)}, Problem.UNREACHABLE),
        ({"/": TEXT, "/robots.txt": "User-agent: *\nDisallow: /"}, Problem.FORBIDDEN_BY_ROBOTS),
        ({"/": Reply(status=403)}, Problem.BLOCKED),
        ({"/": "a" * (crawl.MAX_PAGE_BYTES + 1)}, Problem.TOO_LARGE),
        ({"/": "<br>" * 40_000}, Problem.TOO_LARGE),
        ({"/": f"<p {' '.join(f'a{n}' for n in range(500))}>"}, Problem.TOO_LARGE),
    ],
)
def test_a_bad_site_gives_a_problem_and_no_pages(website, pages, problem):
    website.pages = pages
    site = read_website(website.url)
    assert (site.pages, site.problem) == ([], problem)


def test_a_site_that_is_down_or_drips_is_unreachable(website):
    website.pages["/"] = Drip(b"HTTP/1.0 200 OK\r\n\r\n")
    assert read_website(website.url, seconds=0.2).problem is Problem.UNREACHABLE
    website.down = True
    assert read_website(website.url).problem is Problem.UNREACHABLE


def test_a_site_on_this_machine_is_private_by_default(website, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = False
    assert read_website(website.url).problem is Problem.PRIVATE_ADDRESS
    assert website.requests == []


def test_a_menu_that_a_script_loads_from_a_file_is_followed_with_no_browser(website):
    website.pages |= {
        "/": f'{TEXT * 2}<script>$("#top").load("header.html")</script>',
        "/header.html": '<nav><a href="/about">About</a></nav>',
    }
    assert paths_read(website)[:2] == ["/", "/about"]


@pytest.mark.parametrize(("menu", "is_rendered"), [("", True), ("<nav>Home</nav>", False)])
def test_a_home_page_with_text_is_rendered_only_for_want_of_a_menu(website, menu, is_rendered):
    def render(url, html, seconds):
        return html.decode().replace("<script src=menu.js></script>", '<nav><a href="/about">About</a></nav>')

    website.pages["/"] = f"{menu}{TEXT * 10}<script src=menu.js></script>"
    paths = [page.url.removeprefix(website.url) for page in read_website(website.url, render=render).pages]
    assert ("/about" in paths) == is_rendered
