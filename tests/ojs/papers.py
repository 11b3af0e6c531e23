"""A published article, and a manuscript that rewords two of its paragraphs. Both are model-written and invented."""

import io
import zipfile

import typst

ARTICLE_TITLE = "Hedgerows and the return of wild bees to arable land"
_POLLINATORS = (
    "Wild bees need both food and nesting sites within a short flight of each other. On large arable farms the two"
    " have been pulled apart, because crops flower for only a few weeks and ploughing destroys the burrows in which"
    " most species overwinter. Hedgerows can close this gap, since their shrubs bloom in succession from March to"
    " September and their banks are never disturbed."
)
_COUNTS = (
    "Fields bordered by mature hedges held three times as many bee species as fields bordered by wire fences. The"
    " difference was greatest in early spring, when blackthorn and willow were the only sources of pollen. Hedges that"
    " were cut every year flowered poorly and supported hardly more insects than the fences did."
)
ARTICLE = (
    _POLLINATORS,
    _COUNTS,
    "We thank the twelve farmers who let us walk their land. Grants should pay for cutting on a cycle of three years.",
)

MANUSCRIPT_TITLE = "What orchard growers gain from planted field margins"
REWORDED_OPENING = "Wild bees require forage and places to nest"
MANUSCRIPT = (
    "Apple growers in the valley rent honeybee hives each April, and the fee has doubled in a decade. We asked forty"
    " of them what would persuade them to give up a row of trees for a planted margin.",
    f"{REWORDED_OPENING} that lie only a brief flight apart. Big arable farms have separated the two, as the crops"
    " bloom for just a few weeks and the plough wrecks the burrows where most species spend the winter. Hedgerows are"
    " able to bridge that gap, because their bushes flower one after another between March and September and their"
    " banks are left untouched.",
    "Fields edged with old hedges contained triple the number of bee species found in fields edged with wire fencing."
    " The contrast was largest at the start of spring, when the sole supplies of pollen were willow and blackthorn."
    " Hedges trimmed annually produced few flowers and sustained barely more insects than fences.",
    "Most growers named frost pockets and voles as their chief worries, and few mentioned the lost yield. Those who"
    " had visited a neighbour's margin were far more willing to try one than those who had only read a leaflet.",
)


def pdf(paragraphs):
    return typst.compile("\n\n".join(paragraphs).encode())


def docx(paragraphs):
    schemas = "http://schemas.openxmlformats.org"
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    body = "".join(f"<w:p><w:r><w:t>{paragraph}</w:t></w:r></w:p>" for paragraph in paragraphs)
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="r1"'
        f' Type="{schemas}/officeDocument/2006/relationships/officeDocument"'
        ' Target="word/document.xml"/></Relationships>',
        "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()
