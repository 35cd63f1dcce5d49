// What to add to a query to reach other pages than it does alone, the most widely useful first.

export interface Language {
  /** Characters or short words that give the language away. */
  readonly marks: RegExp;
  readonly facets: readonly string[];
}

const words = (list: string) =>
  new RegExp(`(?<=^|\\s)(?:${list.replaceAll(" ", "|")})(?=\\s)`, "gi");
const language = (marks: RegExp, facets: string): Language => ({
  marks,
  facets: facets.split("|"),
});

export const ENGLISH = language(
  words("the what how why which is are of and for with does in to"),
  "official|{year}|problems limitations|comparison|data statistics|explained|review " +
    "experience|examples|history timeline|research study|criticism|cost|risks|announcement|" +
    "expert analysis|forum discussion|best practices|future plans|case study|FAQ",
);

/** Told by their script alone. Japanese comes before Chinese, whose characters it shares. */
export const BY_SCRIPT: readonly Language[] = [
  language(
    /[\u3040-\u30ff]/,
    "公式|{year}|問題点|比較|データ 統計|解説|評判|事例|歴史 経緯|研究 論文|批判|費用|リスク|発表|" +
      "専門家 分析|掲示板|ベストプラクティス|今後|導入 体験|よくある質問",
  ),
  language(
    /[\uac00-\ud7af]/,
    "공식|{year}|문제점|비교|데이터 통계|설명|후기|예시|역사|연구 논문|비판|비용|위험|발표|" +
      "전문가 분석|토론|모범 사례|전망|사례 연구|자주 묻는 질문",
  ),
  language(
    /[這個們為與麼對體說學國開關發實現網資應價]/,
    "官方|{year}|問題 限制|比較|數據 統計|原理 解析|評測 心得|範例|發展歷程|研究 論文|爭議|成本|風險|公告|" +
      "專家 分析|論壇 討論|最佳實踐|未來 趨勢|案例|常見問題",
  ),
  language(
    /[\u4e00-\u9fff]/,
    "官方|{year}|问题 局限|对比|数据 统计|原理 解读|评测 体验|示例|发展历程|研究 论文|争议|成本|风险|公告|" +
      "专家 分析|论坛 讨论|最佳实践|未来 趋势|案例|常见问题",
  ),
  language(
    /[іїєґ]/i,
    "офіційний|{year}|проблеми|порівняння|статистика|пояснення|відгуки|приклади|історія|" +
      "дослідження|критика|вартість|ризики|новини|аналіз експертів|форум|рекомендації|перспективи|" +
      "досвід|часті запитання",
  ),
  language(
    /[\u0400-\u04ff]/,
    "официальный|{year}|проблемы|сравнение|статистика|объяснение|отзывы|примеры|история|" +
      "исследование|критика|стоимость|риски|новости|анализ экспертов|форум|рекомендации|" +
      "перспективы|опыт|частые вопросы",
  ),
];

/** Told by which has the most marks. */
export const BY_WORDS: readonly Language[] = [
  ENGLISH,
  language(
    either(words("der die das und ist wie was für von mit ein eine im welche warum"), /[äöüß]/),
    "offiziell|{year}|Probleme|Vergleich|Daten Statistik|erklärt|Erfahrungen|Beispiele|" +
      "Geschichte|Studie|Kritik|Kosten|Risiken|Ankündigung|Expertenanalyse|Forum|Empfehlungen|" +
      "Zukunft|Fallstudie|häufige Fragen",
  ),
  language(
    either(words("le la les des du de et est en pour une comment quel quelle pourquoi"), /[èêàùœ]/),
    "officiel|{year}|problèmes limites|comparatif|données statistiques|explication|avis|" +
      "exemples|historique|étude|critiques|coût|risques|annonce|analyse d'experts|forum|" +
      "bonnes pratiques|perspectives|étude de cas|questions fréquentes",
  ),
  language(
    either(words("el la los las del de y es en para una cómo qué cuál por con"), /[ñ¿¡]/),
    "oficial|{year}|problemas limitaciones|comparativa|datos estadísticas|explicación|" +
      "opiniones|ejemplos|historia|estudio|críticas|coste|riesgos|anuncio|análisis de expertos|" +
      "foro|buenas prácticas|futuro|caso práctico|preguntas frecuentes",
  ),
  language(
    either(words("o da dos das de é em para uma um como qual não com na"), /[ãõ]/),
    "oficial|{year}|problemas limitações|comparação|dados estatísticas|explicação|opiniões|" +
      "exemplos|história|estudo|críticas|custo|riscos|anúncio|análise de especialistas|fórum|" +
      "boas práticas|futuro|estudo de caso|perguntas frequentes",
  ),
  language(
    either(words("il lo gli della di è che cosa perché quale sono nel"), /[ìò]/),
    "ufficiale|{year}|problemi limiti|confronto|dati statistiche|spiegazione|opinioni|" +
      "esempi|storia|studio|critiche|costi|rischi|annuncio|analisi degli esperti|forum|" +
      "buone pratiche|futuro|caso di studio|domande frequenti",
  ),
];

/** For any other language: years, and names that are the same everywhere. */
export const NEUTRAL_FACETS: readonly string[] = (
  "{year}|Wikipedia|PDF|{year-1}|FAQ|Reddit|blog|forum|YouTube|{year-2}|podcast|GitHub|DOI|Reuters|" +
  "BBC|{year-3}|Quora|Medium|LinkedIn|{year+1}"
).split("|");

function either(a: RegExp, b: RegExp): RegExp {
  return new RegExp(`${a.source}|${b.source}`, "gi");
}
