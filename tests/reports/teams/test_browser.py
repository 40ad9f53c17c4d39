from playwright.sync_api import expect


def test_an_invitation_from_its_first_press_to_the_members_removal(
    page, log_in, owner, team, url, mailoutbox
):
    page.on("dialog", lambda dialog: dialog.accept())
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))

    def invite(email):
        page.goto(url("members"))
        page.get_by_label("Email").fill(email)
        page.get_by_role("button", name="Invite").evaluate(
            "b => { b.click(); setTimeout(() => b.click()) }"
        )
        return page.locator("code.link").inner_text()

    def sign_in():
        page.get_by_label("Username or email address").fill("bo@example.com")
        page.get_by_label("Password").fill("walnut-ladder-9")
        page.keyboard.press("Enter")

    log_in(owner)
    link, spare = invite("bo@example.com"), invite("bo@home.example.com")
    assert len(posts) == len(mailoutbox) == 2

    page.context.clear_cookies()
    page.goto(link)
    page.get_by_label("Username").fill("bo")
    for box in page.get_by_label("Password").all():
        box.fill("walnut-ladder-9")
    page.get_by_role("button", name="Make the account").dblclick()
    expect(page.get_by_text("Welcome to North")).to_be_visible()

    log_in(owner)
    page.goto(url("members"))
    page.get_by_label("Remove bo").click()
    expect(page.get_by_text("Removed bo")).to_be_visible()

    page.context.clear_cookies()
    page.goto(spare)
    page.get_by_role("link", name="sign in").click()
    sign_in()
    expect(page.get_by_role("heading", name="no longer works")).to_be_visible()
    assert team.memberships.get().user == owner
