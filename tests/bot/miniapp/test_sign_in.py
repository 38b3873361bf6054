import pytest

from bot.miniapp.sign_in import MAX_AGE_SECONDS, SignInError, sign_in

# The example in the platform documentation of tma.js (apps/docs/platform/init-data.md).
TOKEN, SIGNED_AT = "5768337691:AAH5YkoiEuPk8-FZa32hStHTqXiLPtAEhx8", 1662771648
PUBLISHED = (
    "query_id=AAHdF6IQAAAAAN0XohDhrOrc&user=%7B%22id%22%3A279058397%2C%22first_name%22%3A%22Vladislav%22%2C%22last_name"
    "%22%3A%22Kibenko%22%2C%22username%22%3A%22vdkfrost%22%2C%22language_code%22%3A%22ru%22%2C%22is_premium%22%3Atrue%7D"
    "&auth_date=1662771648&hash=c501b71e775f74ce10e377dea85a7ea24ecd640b223ea86dfe453e0eaed2e2b2"
)


@pytest.mark.parametrize("age", [0, 24 * 3600, MAX_AGE_SECONDS])
def test_the_published_example_signs_its_user_in(age):
    who = sign_in(PUBLISHED, TOKEN, SIGNED_AT + age).who
    assert (who.id, who.name, who.surname, who.language) == (279058397, "Vladislav", "Kibenko", "ru")


@pytest.mark.parametrize(
    "data",
    [
        PUBLISHED.replace("279058397", "279058398"),
        PUBLISHED.replace("1662771648", "1662771649"),
        PUBLISHED.replace("query_id=AAHdF6IQAAAAAN0XohDhrOrc&", ""),
        PUBLISHED.partition("&hash")[0],
        PUBLISHED[:-1],
        PUBLISHED[:-1] + "я",
        PUBLISHED + "&start_param=abc",
        PUBLISHED + '&user={"id":1,"first_name":"Eve"}',
        PUBLISHED + "&x=%ff",
        "",
    ],
)
def test_any_change_to_it_is_refused(data):
    with pytest.raises(SignInError, match="not signed"):
        sign_in(data, TOKEN, SIGNED_AT)


def test_another_bots_signature_is_refused():
    with pytest.raises(SignInError, match="not signed"):
        sign_in(PUBLISHED, TOKEN[:-1] + "9", SIGNED_AT)


@pytest.mark.parametrize("age", [MAX_AGE_SECONDS + 1, -2 * 24 * 3600])
def test_it_is_good_for_a_time_only(age):
    with pytest.raises(SignInError, match="expired"):
        sign_in(PUBLISHED, TOKEN, SIGNED_AT + age)
