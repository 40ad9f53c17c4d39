import pytest

from reports.importing.refusal import FileRefused
from tests.reports.importing.files.tables import grid, table

WORDS = {
    "cp1252": "Genève Hélène café École Français hôpital Noël",
    "cp1250": "Szkoła Łódź Kraków Gdańsk Świętokrzyska Żółć Częstochowa",
    "cp1251": "Иванов Москва школа проверка кухня склад больница",
    "cp1253": "Αθήνα σχολείο κουζίνα έλεγχος αποθήκη νοσοκομείο Γιώργος",
    "cp1254": "İstanbul Çalışma öğrenci Şişli mutfağı Işık Gümüşhane",
    "cp1255": "ירושלים מטבח בדיקה מחסן חיפה תלמיד בטיחות",
    "cp1256": "القاهرة مدرسة مطبخ تفتيش مخزن مستشفى محمد",
    "cp1257": "Šiauliai Panevėžys virtuvė sandėlis Klaipėda Kėdainių Biržų",
    "cp874": "กรุงเทพ โรงเรียน ห้องครัว ตรวจสอบ โรงพยาบาล เชียงใหม่ สมชาย",
    "cp932": "田中 髙橋 さくら 品質検査① 東京 倉庫 ボイラー",
    "cp949": "김철수 서울 학교 주방 점검 창고 병원",
    "gbk": "北京 学校 厨房 检查 仓库 医院 张伟",
    "cp950": "臺北 學校 廚房 檢查 倉庫 醫院 陳先生",
}


def listing(names):
    return "title,score\n" + "".join(f"{name},1\n" for name in names)


def pairs(encoding):
    words = WORDS[encoding].split()
    return [f"{one} {other}" for one in words for other in words[:4] if one != other]


@pytest.mark.parametrize("encoding", WORDS)
def test_many_accented_cells_tell_the_code_page(encoding):
    found = table(listing(pairs(encoding)).encode(encoding))
    assert [cells[0] for _, cells in found.rows] == pairs(encoding)
    assert f"({found.encoding})" in found.remarks[0]


@pytest.mark.parametrize("encoding", WORDS)
def test_naming_the_encoding_mends_a_wrong_guess(encoding):
    name = WORDS[encoding].split()[0]
    found = table(listing([name]).encode(encoding), encoding=encoding)
    assert (list(found.rows), found.remarks) == ([(2, [name, "1"])], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["Roof", "José", "Łódź 😀", "田中"])
def test_unicode_leaves_no_doubt(encoding, name):
    found = table(listing([name]).encode(encoding))
    assert (list(found.rows), found.doubt, found.remarks) == ([(2, [name, "1"])], None, [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_name_far_down_a_file_is_read(encoding):
    assert grid(listing(["Roof" * 100] * 2_000 + ["José"]).encode(encoding))[-1] == ["José", "1"]


def test_a_file_in_two_encodings_is_remarked_on_or_refused():
    content = listing(pairs("cp1252")).encode() + "José,1\n".encode("cp1252")
    assert "If its letters look wrong" in table(content).remarks[0]
    with pytest.raises(FileRefused, match="not utf-8 text throughout"):
        grid(content, encoding="utf-8")
