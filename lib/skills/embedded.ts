// Written by "deno task stamp" from the skills folder.
// deno-fmt-ignore-file
import type { SkillFiles } from "./inspect.ts";
import file0 from "../../skills/multi-search/scripts/find-dowse.ps1" with { type: "text" };
import file1 from "../../skills/multi-search/scripts/find-dowse.sh" with { type: "text" };
import file2 from "../../skills/multi-search/scripts/install.ps1" with { type: "text" };
import file3 from "../../skills/multi-search/scripts/install.sh" with { type: "text" };
import file4 from "../../skills/supersearch/scripts/find-dowse.ps1" with { type: "text" };
import file5 from "../../skills/supersearch/scripts/find-dowse.sh" with { type: "text" };
import file6 from "../../skills/supersearch/scripts/install.ps1" with { type: "text" };
import file7 from "../../skills/supersearch/scripts/install.sh" with { type: "text" };
import file8 from "../../skills/ultra-research/SKILL.md" with { type: "text" };
import file9 from "../../skills/ultra-research/prompts/audit.md" with { type: "text" };
import file10 from "../../skills/ultra-research/prompts/final-synthesis.md" with { type: "text" };
import file11 from "../../skills/ultra-research/prompts/research.md" with { type: "text" };
import file12 from "../../skills/ultra-research/scripts/find-dowse.ps1" with { type: "text" };
import file13 from "../../skills/ultra-research/scripts/find-dowse.sh" with { type: "text" };
import file14 from "../../skills/ultra-research/scripts/install.ps1" with { type: "text" };
import file15 from "../../skills/ultra-research/scripts/install.sh" with { type: "text" };
import file16 from "../../skills/xsearch/scripts/find-dowse.ps1" with { type: "text" };
import file17 from "../../skills/xsearch/scripts/find-dowse.sh" with { type: "text" };
import file18 from "../../skills/xsearch/scripts/install.ps1" with { type: "text" };
import file19 from "../../skills/xsearch/scripts/install.sh" with { type: "text" };

export const EMBEDDED_SKILLS: Readonly<Record<string, SkillFiles>> = {
  "multi-search": {
    "scripts/find-dowse.ps1": file0,
    "scripts/find-dowse.sh": file1,
    "scripts/install.ps1": file2,
    "scripts/install.sh": file3,
  },
  "supersearch": {
    "scripts/find-dowse.ps1": file4,
    "scripts/find-dowse.sh": file5,
    "scripts/install.ps1": file6,
    "scripts/install.sh": file7,
  },
  "ultra-research": {
    "SKILL.md": file8,
    "prompts/audit.md": file9,
    "prompts/final-synthesis.md": file10,
    "prompts/research.md": file11,
    "scripts/find-dowse.ps1": file12,
    "scripts/find-dowse.sh": file13,
    "scripts/install.ps1": file14,
    "scripts/install.sh": file15,
  },
  "xsearch": {
    "scripts/find-dowse.ps1": file16,
    "scripts/find-dowse.sh": file17,
    "scripts/install.ps1": file18,
    "scripts/install.sh": file19,
  },
};
