"""Write expected-translations.json from the shipped models. Run it whenever they change."""

import json
from pathlib import Path

from tfs2s.litert.metadata import CHECKSUM, entry_places
from tfs2s.litert.session import Session, unpadded

HERE = Path(__file__).resolve().parent

PAIRS = [
    ("Good morning.", "早上好。"),
    ("Where is the train station?", "火车站在哪里？"),
    ("I'd like a cup of tea.", "我想喝一杯茶。"),
    ("How much is this?", "这个多少钱？"),
    ("My sister is learning to drive.", "我妹妹在学开车。"),
    ("Please close the kitchen window.", "请把厨房的窗户关上。"),
    ("We have lived here for three years.", "我们在这里住了三年了。"),
    ("He left his umbrella on the bus.", "他把雨伞忘在公交车上了。"),
    ("Can you speak a little more slowly?", "你能说慢一点吗？"),
    ("The library is closed on Monday.", "图书馆星期一不开门。"),
    ("I don't know what her name is.", "我不知道她叫什么名字。"),
    ("It was raining, so we stayed at home.", "下雨了，所以我们待在家里。"),
    ("This coat is too big for me.", "这件外套对我来说太大了。"),
    ("Is there a hospital near the hotel?", "酒店附近有医院吗？"),
    ("Thank you for your help!", "谢谢你的帮助！"),
    ("I bought 12 eggs.", "我买了12个鸡蛋。"),
    ("see you tomorrow", "明天见"),
    ("I’M VERY HUNGRY", "這本書很有意思。"),
    ("I love my dog 😀", "我爱我的狗😀"),
    ("Please call \ue000 today.", "今天请给\ue000打电话。"),
]
# No text at all, and more tokens than a file takes: each of these letters is four byte pieces.
EDGES = ["", "\U00010400" * 128]


def translations(name: str, sentences: list[str]) -> dict:
    content = (HERE.parent / "saved_models" / name / "model.tflite").read_bytes()
    session = Session(content)
    rows = []
    for source in sentences:
        out = session.run("translate", source.encode())
        target = unpadded(out["target"]).decode()
        score, status = round(float(out["score"][0]), 4), int(out["status"][0])
        rows.append({"source": source, "target": target, "score": score, "status": status})
    return {"checksum": content[entry_places(content)[CHECKSUM]].hex(), "translations": rows}


def main() -> None:
    english, chinese = zip(*PAIRS, strict=True)
    expected = {
        # Processors round int8 products differently, which now and then tips a close choice.
        "least_share_equal": 0.85,
        "score_tolerance": 0.1,
        "models": {
            "en-zh": translations("en-zh", [*english, *EDGES]),
            "zh-en": translations("zh-en", [*chinese, *EDGES]),
        },
    }
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    (HERE / "expected-translations.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
