// Written by "deno task stamp" from the skills folder.
// deno-fmt-ignore-file
import type { SkillFiles } from "./inspect.ts";
import file0 from "../../skills/multi-search/scripts/find-dowse.ps1" with { type: "text" };
import file1 from "../../skills/multi-search/scripts/find-dowse.sh" with { type: "text" };
import file2 from "../../skills/multi-search/scripts/install.ps1" with { type: "text" };
import file3 from "../../skills/multi-search/scripts/install.sh" with { type: "text" };
import file4 from "../../skills/supersearch/SKILL.md" with { type: "text" };
import file5 from "../../skills/supersearch/scripts/find-dowse.ps1" with { type: "text" };
import file6 from "../../skills/supersearch/scripts/find-dowse.sh" with { type: "text" };
import file7 from "../../skills/supersearch/scripts/install.ps1" with { type: "text" };
import file8 from "../../skills/supersearch/scripts/install.sh" with { type: "text" };
import file9 from "../../skills/ultra-research/SKILL.md" with { type: "text" };
import file10 from "../../skills/ultra-research/prompts/audit.md" with { type: "text" };
import file11 from "../../skills/ultra-research/prompts/final-synthesis.md" with { type: "text" };
import file12 from "../../skills/ultra-research/prompts/research.md" with { type: "text" };
import file13 from "../../skills/ultra-research/scripts/find-dowse.ps1" with { type: "text" };
import file14 from "../../skills/ultra-research/scripts/find-dowse.sh" with { type: "text" };
import file15 from "../../skills/ultra-research/scripts/install.ps1" with { type: "text" };
import file16 from "../../skills/ultra-research/scripts/install.sh" with { type: "text" };
import file17 from "../../skills/xsearch/SKILL.md" with { type: "text" };
import file18 from "../../skills/xsearch/references/leaf.md" with { type: "text" };
import file19 from "../../skills/xsearch/references/runtime.md" with { type: "text" };
import file20 from "../../skills/xsearch/references/x-search.md" with { type: "text" };
import file21 from "../../skills/xsearch/scripts/find-dowse.ps1" with { type: "text" };
import file22 from "../../skills/xsearch/scripts/find-dowse.sh" with { type: "text" };
import file23 from "../../skills/xsearch/scripts/install.ps1" with { type: "text" };
import file24 from "../../skills/xsearch/scripts/install.sh" with { type: "text" };

export const EMBEDDED_SKILLS: Readonly<Record<string, SkillFiles>> = {
  "multi-search": {
    "scripts/find-dowse.ps1": file0,
    "scripts/find-dowse.sh": file1,
    "scripts/install.ps1": file2,
    "scripts/install.sh": file3,
  },
  "supersearch": {
    "SKILL.md": file4,
    "scripts/find-dowse.ps1": file5,
    "scripts/find-dowse.sh": file6,
    "scripts/install.ps1": file7,
    "scripts/install.sh": file8,
  },
  "ultra-research": {
    "SKILL.md": file9,
    "prompts/audit.md": file10,
    "prompts/final-synthesis.md": file11,
    "prompts/research.md": file12,
    "scripts/find-dowse.ps1": file13,
    "scripts/find-dowse.sh": file14,
    "scripts/install.ps1": file15,
    "scripts/install.sh": file16,
  },
  "xsearch": {
    "SKILL.md": file17,
    "references/leaf.md": file18,
    "references/runtime.md": file19,
    "references/x-search.md": file20,
    "scripts/find-dowse.ps1": file21,
    "scripts/find-dowse.sh": file22,
    "scripts/install.ps1": file23,
    "scripts/install.sh": file24,
  },
};
