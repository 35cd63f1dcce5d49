/** What a number counts. Units of one dimension compare through `factor`. */
export interface Unit {
  dimension: string;
  factor: number;
}

/** For each dimension: a factor, then the spellings that have it. */
const SPELLINGS: Record<string, [number, string][]> = {
  percent: [[1, "%|percent|per cent|pct"]],
  points: [[1, "percentage point|个百分点"], [0.01, "basis point|bps"]],
  times: [[1, "x|×|fold|times|倍"]],
  length: [
    [1e-9, "nm|nanometre|nanometer|纳米"],
    [0.001, "mm|millimetre|millimeter|毫米"],
    [0.01, "cm|centimetre|centimeter|厘米"],
    [0.0254, "inch|inches|英寸"],
    [0.3048, "ft|foot|feet|英尺"],
    [0.9144, "yard|yd"],
    [1, "m|metre|meter|米"],
    [1000, "km|kilometre|kilometer|公里|千米"],
    [1609.344, "mi|mile|英里"],
  ],
  speed: [[1, "km/h|kph|kilometres per hour|kilometers per hour"], [1.609, "mph|miles per hour"]],
  area: [
    [0.0929, "square feet|square foot|sq ft"],
    [1, "m2|square metre|square meter|平方米"],
    [4046.86, "acre|英亩"],
    [1e4, "ha|hectare|公顷"],
    [1e6, "km2|square kilometre|square kilometer|sq km|平方公里"],
    [2.59e6, "square mile|sq mi"],
  ],
  mass: [
    [1e-6, "mg|milligram|毫克"],
    [0.001, "g|gram|克"],
    [0.02835, "oz|ounce"],
    [0.4536, "lb|磅"],
    [1, "kg|kilogram|公斤|千克"],
    [1000, "ton|tonne|吨"],
  ],
  volume: [[0.001, "ml|millilitre|milliliter|毫升"], [1, "litre|liter|升"], [3.785, "gallon"]],
  time: [
    [1e-9, "ns|nanosecond|纳秒"],
    [1e-6, "μs|microsecond|微秒"],
    [0.001, "ms|millisecond|毫秒"],
    [1, "s|sec|second|秒"],
    [60, "min|minute|分钟"],
    [3600, "h|hr|hour|小时|个小时"],
    [86400, "day|天"],
    [604800, "week|周"],
    [2629800, "month|个月"],
    [31557600, "year|yr|年|岁"],
    [315576000, "decade"],
  ],
  data: [
    [1, "byte|字节"],
    [1e3, "kb|kib|kilobyte"],
    [1e6, "mb|mib|megabyte"],
    [1e9, "gb|gib|gigabyte"],
    [1e12, "tb|tib|terabyte"],
    [1e15, "pb|petabyte"],
  ],
  bandwidth: [[1e3, "kbps"], [1e6, "mbps"], [1e9, "gbps"]],
  frequency: [[1, "hz"], [1e3, "khz"], [1e6, "mhz"], [1e9, "ghz"]],
  power: [[1, "w|watt"], [1e3, "kw|kilowatt|千瓦"], [1e6, "mw|megawatt|兆瓦"], [
    1e9,
    "gw|gigawatt",
  ]],
  energy: [[1, "wh"], [1e3, "kwh|千瓦时"], [1e6, "mwh"], [1e9, "gwh"], [1e12, "twh"]],
  celsius: [[1, "°c|° c|degrees celsius|摄氏度"]],
  fahrenheit: [[1, "°f|° f|degrees fahrenheit|华氏度"]],
  dollar: [[1, "$|usd|dollar|us dollar|美元"], [0.01, "cent|美分"]],
  euro: [[1, "€|eur|euro|欧元"]],
  sterling: [[1, "£|gbp|英镑"]],
  // One sign stands for both the yuan and the yen.
  yuan: [[1, "¥|cny|rmb|yuan|元|jpy|yen|日元|円"]],
  rupee: [[1, "₹|inr|rupee"]],
};

export const UNITS = new Map<string, Unit>(
  Object.entries(SPELLINGS).flatMap(([dimension, rows]) =>
    rows.flatMap(([factor, spellings]) =>
      spellings.split("|").map((spelling) => [spelling, { dimension, factor }] as const)
    )
  ),
);

export const SCALES = new Map(Object.entries({
  hundred: 100,
  thousand: 1e3,
  k: 1e3,
  lakh: 1e5,
  million: 1e6,
  mn: 1e6,
  crore: 1e7,
  billion: 1e9,
  bn: 1e9,
  b: 1e9,
  trillion: 1e12,
  tn: 1e12,
  千: 1e3,
  万: 1e4,
  萬: 1e4,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  億: 1e8,
  千亿: 1e11,
  万亿: 1e12,
}));
