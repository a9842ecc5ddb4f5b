"""Chinese, in simplified and traditional script."""

from typing import Any

from tfs2s.languages import numerals, units
from tfs2s.languages.numerals import MINUTES, NAMED, SIGN, context, counted
from tfs2s.languages.patterns import either
from tfs2s.languages.scripts import KANA_RANGES, LATIN_RANGES, OTHER_SPACED_RANGES
from tfs2s.languages.sentences import phrase_ends

COMMON_WORDS = "的 了 是 我 你 他 她 这 這 们 們 在 吗 嗎 说 說 很 不 有"
SCALE_WORDS = list("百千万萬亿億多")
SIGN_WORDS = ["零下", "负", "負"]
# Amounts are read in simplified script.
FOLDS = dict(
    zip(
        "兩倆萬億點個塊錢歲號週時鐘負後裡鎊歐韓臺幣盧噸畝釐攝華紀禮雙幾餘張餅",
        "两俩万亿点个块钱岁号周时钟负后里镑欧韩台币卢吨亩厘摄华纪礼双几余张饼",
        strict=True,
    )
)

_VALUES = counted("零 一 二 三 四 五 六 七 八 九") | {"〇": 0, "幺": 1, "两": 2, "半": 0.5}
_VALUES |= {"俩": 2, "双": 2, "仨": 3, "每": 1, "廿": 20}
_SCALES = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8}

_SEPARATORS = numerals.separators("zh")
_DIGITS = _SEPARATORS["digits"]
_ONE = "[一二两三四五六七八九]"
_DIGIT = "[零〇幺一二三四五六七八九]"
_SCALE = "(?:[十万亿]|百(?!分[之点比])|千(?![克米瓦卡]))"
_DECIMALS = f"点{_DIGIT}{{1,8}}(?!{_DIGIT}|[十分刻])"
_TERM = f"(?:{_DIGITS}|{_ONE}(?:{_DECIMALS})?)"
_NUMERAL = (
    f"(?:(?<=星期)|(?<=礼拜)){_ONE}|{_DIGIT}{{3,20}}(?!{_SCALE})"  # digit by digit, as in a year
    f"|(?:{_TERM} ?[多余]?{_SCALE}|{_SCALE})(?:[多余]?{_SCALE}|[零〇]?{_TERM}{_SCALE}){{0,12}}"
    f"(?:[零〇]?(?:{_ONE}(?![起样直定些共般切])|[0-9]{{1,4}}(?![0-9.])))?"
    f"(?:{_DECIMALS}[万亿]?|个半)?"
    f"|(?:[0-9]{{1,3}}|{_ONE})[块米](?:[0-9]{{1,2}}|{_ONE}{{1,2}})(?:毛|(?![0-9.十百千一-鿿]))"
    f"|零{_DECIMALS}|(?<=点)零{_ONE}|{_TERM}(?:个半)?|[零〇半俩双仨每]"
)

_AM = "(?:上午|早上|早晨|清晨|凌晨|[今明]早|一早)"
_PM = "(?:下午|傍晚|午后|黄昏)"
_NIGHT = "(?:晚上|晚间|[今明昨当每]晚|夜里|夜间|[半深午]夜)"
_HOUR = f"⟦[^⟧]*⟧ ?(?:点|时|{MINUTES})"
_HALF = "(?:上午|早上|凌晨|中午|下午|晚上)"  # not 今晚, which also names a day
_HALF_OF_EACH_HOUR = 6 * ["凌晨"] + 6 * ["上午"] + ["中午"] + 5 * ["下午"] + 6 * ["晚上"]
_SMALL = " ?(?:[0-9]{1,2}|[零一二两三四五六七八九十]{1,3}) ?"
_YEAR, _MONTH, _DAY = f"(?:[0-9]{{4}}|{_DIGIT}{{4}}) ?年", f"{_SMALL}月", f"{_SMALL}[日号]"
_ALMOST = "(?:的|大约|约|在|从)? ?"
_CLASSIFIER = "[个位名人只条张本件辆家次遍种份杯瓶碗台部所座间层页章岁倍票场项支把颗棵头匹封首套]"
_IDIOMS = (
    "⟦十⟧[分足字]|⟦万一⟧|⟦千万⟧[别不要记小注]|⟦(?:万万|千千万万|三三|七七八八)⟧"
    "|⟦[百千万亿]+⟧(?![美欧英日元])|[几数上成好]⟦|⟧几|⟦[一两二]⟧点(?![钟半整0-9一二三四五十零])"
    "|[这那过]⟦两⟧|⟦两⟧[人者]|第⟦二⟧|⟦[半俩双每零]⟧|乱⟦七⟧|⟦八⟧糟|⟦二⟧分之"
)
_CONTEXTS = [
    context("⟦零⟧下|⟦百⟧分|(?:星期|礼拜|周)⟦[一二三四五六]⟧(?![次天个])"),
    context("⟦[^⟧]*块", "CNY"),
    context("⟦[^⟧]*米", "meter"),
    context("百分之负? ?⟦", "percent"),
    context("华氏(?:零下)?⟦", "fahrenheit"),
    context("摄氏(?:零下)?⟦", "celsius", "degree"),
    context("⟧ ?折", ("percent", -10, 100), within=(1, 9.9)),  # 8折 is 80% of the price
    context("⟧ ?折", ("percent", -1, 100), within=(11, 99)),
    context(
        "⟧成(?![为了功员本长绩年人立])", ("percent", 10, 0), within=(1, 9), firm=False, also=True
    ),
    context("⟧ ?月(?![饼亮球光台票薪租卡])", "month_name", within=(1, 12)),
    # A day needs its 日: 四月5 is a date that was put together word by word.
    context(
        "[0-9一二三四五六七八九十]月⟦[0-9]{1,2}⟧(?! ?[日号到至和、~点时万亿%元天个人名位次家:-])",
        "unfinished_date",
    ),
    context("点⟦半⟧", ("minute", 0, 30)),
    context("⟦半⟧(?:[斤米磅吨升]|公[斤里]|英里)", NAMED),
    context("点⟦[一三]⟧刻", ("minute", 15, 0)),
    context("⟦半⟧", NAMED, ("percent", 0, 50), firm=False),
    context("⟧刻", ("minute", 15, 0), ("minute", -15, 60), firm=False),
    *numerals.DIGITAL_CLOCK[:2],
    context(f"中午{_ALMOST}{_HOUR}", "hour24", "oclock", within=(11, 12)),
    context("[有点]⟦一⟧点|⟦一⟧点[儿也都点]", NAMED, firm=False),
    *numerals.clock(
        am=_AM + _ALMOST + _HOUR,
        pm=f"(?:{_PM}|中午){_ALMOST}{_HOUR}",
        night=_NIGHT + _ALMOST + _HOUR,
    ),
    *numerals.clock(*(f"^(?=.*{_HOUR}).*{half}" for half in (_AM, _PM, _NIGHT)), also=True),
    *numerals.DIGITAL_CLOCK[2:],
    context("⟧ ?[点时](?![间候])", "hour24", "other", within=(13, 23)),
    context("⟧ ?世纪.{1,5}年代", "other", firm=False),
    *numerals.decades("⟧ ?年代"),
    context("⟧(?:年|天|岁|周|米|斤|公斤|公里|小时|分钟?)半", (NAMED, 1, 0.5), firm=None),
    context(f"⟦{_ONE}⟧{_ONE}十", (NAMED, 10, 0), firm=False),  # 二三十 is twenty or thirty
    context(f"⟦{_ONE}⟧{_ONE}百", (NAMED, 100, 0), firm=False),
    context(f"⟦{_ONE}⟧{_ONE}千", (NAMED, 1000, 0), firm=False),
    context("⟦(?:[^⟧]{2,}|[^一⟧])⟧ ?多?块(?:[，。！？,.!?的]|左右|$)", "CNY"),
    context("⟦[^⟧]*[0-9]|⟦十⟧分钟", NAMED),
    context(f"{_IDIOMS}|⟦一⟧[点块度]", NAMED, firm=False),
    context("⟦一⟧", NAMED, firm=None),
    context(
        f"⟦[^⟧]{{2,}}⟧|⟧多?(?:{_CLASSIFIER}|[年天周点秒度块]|小时|分[钟之]|星期)|[第之]⟦", NAMED
    ),
    context("", NAMED, firm=None),
]

_EVERYDAY_UNITS = {
    "CNY": "元, 块钱, 人民币, 圆",
    "CNY other": "块",
    "USD": "美金, 块美金, 块美元",
    "HKD": "港币",
    "AUD": "澳元",
    "CAD": "加元",
    "TWD": "台币",
    "INR": "卢比",
    "RUB": "卢布",
    "CHF": "法郎",
    "MXN": "比索",
    "cent": "美分, 分钱",
    "percent": "百分点",
    "kilogram": "公斤",
    "kilometer": "千米",
    "centimeter": "公分",
    "meter": "公尺",
    "square-meter": "平米",
    "tonne": "吨",
    "jin": "斤",
    "mu": "亩",
    "second": "秒",
    "minute other cent": "分",
    "hour": "钟头",
    "day": "日, 号, 晚, 夜, 晚上",
    "week": "星期, 礼拜",
    "year": "岁, 周年, 周岁",
    "oclock": "点, 时",
    "degree": "度",
    "celsius degree": "摄氏度",
    "thing": "月饼, 月亮, 克拉, 年级, 年代, 年轻, 元素, 天使, 日本, 米饭, 分之, 圆形, 升级",
}

_LATIN_WORD = f"[{LATIN_RANGES}][{LATIN_RANGES}0-9]*"
LATIN_RUN = (
    "(?<![A-Za-z0-9])(?![A-Za-z][一-鿿])"  # T恤 and X光 are Chinese words
    rf"{_LATIN_WORD}(?:(?:[-'’\.&]|[,.]? ){_LATIN_WORD}){{0,200}}(?:\+\+|#)?"
)
_OTHER_WORD = f"[{OTHER_SPACED_RANGES}{KANA_RANGES}]+"
# As it opens and as it closes.
PUNCTUATION = {'"': "“”", "(": "（（", ")": "））", ",": "，，", ";": "；；", ":": "：："}
STOP_FORMS = [[" ([.!?])", "$1"], [r"\.{3}", "……"], [r"\.", "。"], ["!", "！"], [r"\?", "？"]]

RULES: dict[str, Any] = _SEPARATORS | {
    "plain": "^[一-鿿，]+[。？！]?$",
    "foreign_run": f"{LATIN_RUN}|{_OTHER_WORD}(?:,? {_OTHER_WORD}){{0,200}}",
    "own_words": COMMON_WORDS.split(),
    # Japanese shares the script, but not its particles. Titles have few of these English words.
    "foreign_words": [
        *"はがをにですまたへ",
        *["is", "are", "was", "were", "am", "this", "that", "we", "they", "he", "she"],
    ],
    "phrase_ends": phrase_ends(
        f"[^ ](?={either('但是 可是 所以 因为 因為 然后 然後 而且 并且 如果')})"
    ),
    "punctuation": PUNCTUATION,
    "stop_forms": STOP_FORMS,
    "phrase_trim": "^一[个只本辆]|(?<=..)[的了]$",
    "spelled": True,
    "number_hint": "[0-9二两三四五六七八九十百千万亿]|一[斤米元公美欧英磅吨克升月]",
    "numeral": _NUMERAL,
    "numeral_piece": f"{_DIGITS}|{either([*_VALUES, *_SCALES, *'点块米'])}",
    "values": _VALUES,
    "scales": _SCALES,
    "points": list("点块米"),
    "drops_last_scale": True,  # 3万5 is 35,000
    "negative": f"{SIGN}|(?:零下|负)(?:百分之)? ?⟦",
    "range": "^ ?(?:[-–—~]|到|至|或者?|、)? ?$",
    "unit_gap": "^ ?[多余来几]?个?多?",
    "units": units.names(["zh"], _EVERYDAY_UNITS),
    "contexts": _CONTEXTS,
    "moments": [
        [_YEAR + _MONTH + _DAY, "yMd"],
        [_MONTH + _DAY, "Md"],
        [f"{_YEAR}{_MONTH}份?", "yM"],
        [f"{_HALF}{_SMALL}(?:点(?:半|{_SMALL}分?)|:(?!00)[0-5][0-9])", "Hm"],
        [f"{_HALF}{_SMALL}(?:点钟?|:00)", "H"],
    ],
    **numerals.moment_forms("zh", "{a}{H}点", "{a}{H}:{m}", _HALF_OF_EACH_HOUR),
    "large": [[1e12, "万亿"], [1e8, "亿"], [1e4, "万"]],
    "unit_forms": units.written("zh")
    | {"CNY": "#元", "percent": "#%", "jin": "#斤", "mu": "#亩", "degree": "#度", "tonne": "#吨"}
    | {"kilogram": "#公斤", "second": "#秒", "month_name": "#月"},
}
