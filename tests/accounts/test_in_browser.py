from playwright.sync_api import expect

from tests.accounts.steps import NEW_PASSWORD, PASSWORD


def test_an_account_from_sign_up_to_deletion(phone):
    phone.goto("/")
    phone.get_by_role("banner").get_by_role("link", name="회원가입").click()
    phone.get_by_label("닉네임").fill("ㅋㅋ음파장인")
    phone.get_by_label("비밀번호", exact=True).fill(PASSWORD)
    phone.get_by_label("비밀번호 확인").fill(PASSWORD)
    phone.get_by_role("button", name="가입하기").click()

    phone.get_by_role("link", name="ㅋㅋ음파장인").click()
    phone.get_by_role("link", name="비밀번호 변경").click()
    phone.get_by_label("현재 비밀번호").fill(PASSWORD)
    phone.get_by_label("새 비밀번호", exact=True).fill(NEW_PASSWORD)
    phone.get_by_label("새 비밀번호 확인").fill(NEW_PASSWORD)
    phone.get_by_role("button", name="비밀번호 변경").click()
    phone.get_by_role("button", name="로그아웃").click()
    expect(phone.get_by_text("로그아웃했습니다.")).to_be_visible()

    phone.goto("/account/delete/")
    phone.get_by_label("닉네임").fill("ㅋㅋ음파장인")
    phone.get_by_label("비밀번호").fill(NEW_PASSWORD)
    phone.get_by_role("button", name="로그인").click()
    phone.get_by_label("현재 비밀번호").fill(NEW_PASSWORD)
    phone.get_by_role("button", name="계정 영구 삭제").click()

    expect(phone.get_by_text("계정을 삭제했습니다.")).to_be_visible()
