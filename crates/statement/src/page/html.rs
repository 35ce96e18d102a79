//! HTML becomes blocks, as a judge serves it or as a browser saves it with its formulas typeset.

use std::collections::HashMap;

use scraper::node::Element;
use scraper::{ElementRef, Html, Node};

use super::{Block, Section};
use crate::Refusal;

const MAX_DEPTH: usize = 200;
/// The parser's time is quadratic in the number of tags that are open at once.
const MAX_UNCLOSED: usize = 5000;

const HIDDEN_TAGS: [&str; 11] = [
    "del", "s", "strike", "head", "script", "style", "nav", "button", "select", "textarea",
    "footer",
];
/// Buttons, the names of the standard streams, and what MathJax draws beside the source of a formula.
const HIDDEN_CLASSES: [&str; 6] =
    ["btn", "div-btn", "input-file", "output-file", "input-output-copier", "MathJax"];
const BLOCK_TAGS: [&str; 9] = ["p", "div", "li", "ul", "ol", "section", "tr", "center", "hr"];

pub(super) fn blocks(html: &str) -> Result<Vec<Block>, Refusal> {
    refuse_unclosed_tags(html)?;
    let mut walk = Walk { has_english: html.contains("lang-en"), ..Walk::default() };
    walk.element(Html::parse_document(html).root_element(), 0)?;
    walk.end_paragraph();
    Ok(walk.blocks)
}

fn refuse_unclosed_tags(html: &str) -> Result<(), Refusal> {
    let mut open: HashMap<&str, usize> = HashMap::new();
    for tag in html.split('<').skip(1) {
        let mut words = tag.trim_start_matches('/').split(|it: char| !it.is_ascii_alphanumeric());
        let Some(name) = words.next().filter(|it| !["", "br"].contains(it)) else { continue };
        let count = open.entry(name).or_default();
        *count = if tag.starts_with('/') { count.saturating_sub(1) } else { *count + 1 };
        if *count > MAX_UNCLOSED {
            return Err(Refusal::TooDeep);
        }
    }
    if open.values().sum::<usize>() > MAX_UNCLOSED { Err(Refusal::TooDeep) } else { Ok(()) }
}

#[derive(Default)]
struct Walk {
    blocks: Vec<Block>,
    /// The block in hand.
    text: String,
    /// AtCoder's page has the statement in Japanese too.
    has_english: bool,
    in_lines: bool,
    in_math: bool,
}

impl Walk {
    fn element(&mut self, node: ElementRef, depth: usize) -> Result<(), Refusal> {
        let element = node.value();
        let has = |class: &str| element.classes().any(|it| it == class);
        let is_title = has("section-title") || has("title");
        match element.name() {
            _ if depth > MAX_DEPTH => return Err(Refusal::TooDeep),
            "script" if element.attr("type").is_some_and(|it| it.starts_with("math/tex")) => {
                self.math(&node.text().collect::<String>());
            }
            _ if self.is_hidden(element) => {}
            _ if has("katex") => {
                let source =
                    node.descendent_elements().find(|it| it.value().name() == "annotation");
                self.math(&source.unwrap_or(node).text().collect::<String>());
            }
            // A formula may be a picture, so its sentence must not pass for a whole one.
            "img" => self.text.push_str("[picture]"),
            "br" => self.text.push('\n'),
            "td" | "th" if !self.in_lines => self.between(" ", node, " ", depth)?,
            "sub" => self.between("_{", node, "}", depth)?,
            "sup" => self.between("^{", node, "}", depth)?,
            name if (name == "var" || has("tex-span")) && !self.in_math => {
                self.in_math = true;
                self.between("$", node, "$", depth)?;
                self.in_math = false;
            }
            name if (matches!(name, "code" | "tt") || has("tex-font-style-tt"))
                && !self.in_lines =>
            {
                self.between("`", node, "`", depth)?;
            }
            name if matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6") || is_title => {
                self.end_paragraph();
                self.between("", node, "", depth)?;
                self.blocks.push(Block::Heading(std::mem::take(&mut self.text)));
            }
            "pre" | "blockquote" if !self.in_lines => self.lines(node, depth)?,
            name if BLOCK_TAGS.contains(&name) => {
                self.end_paragraph();
                for (class, heading) in
                    [("input-specification", "Input"), ("output-specification", "Output")]
                {
                    self.blocks.extend(has(class).then(|| Block::Heading(heading.to_owned())));
                }
                self.between("", node, "", depth)?;
                self.end_paragraph();
            }
            _ => self.between("", node, "", depth)?,
        }
        Ok(())
    }

    fn is_hidden(&self, element: &Element) -> bool {
        let hides = |class: &str| {
            HIDDEN_CLASSES.iter().any(|it| class.starts_with(it))
                || (class == "lang-ja" && self.has_english)
        };
        HIDDEN_TAGS.contains(&element.name()) || element.classes().any(hides)
    }

    fn between(
        &mut self,
        open: &str,
        node: ElementRef,
        close: &str,
        depth: usize,
    ) -> Result<(), Refusal> {
        self.text.push_str(open);
        for child in node.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.text.push_str(text),
                (_, Some(child)) => self.element(child, depth + 1)?,
                _ => {}
            }
        }
        self.text.push_str(close);
        Ok(())
    }

    fn math(&mut self, source: &str) {
        let dollar = if self.in_math { "" } else { "$" };
        self.text.extend([dollar, source, dollar]);
    }

    fn lines(&mut self, node: ElementRef, depth: usize) -> Result<(), Refusal> {
        self.end_paragraph();
        // Archives in Markdown label a sample's fence `input1` or `output1`, and give it no heading.
        let label = node.child_elements().find_map(|it| it.attr("class")).unwrap_or_default();
        if let Some(found) = regex!(r"^language-(input|output)\d").captures(label) {
            self.blocks.push(Block::Heading(format!("Sample {}", &found[1])));
        }
        self.in_lines = true;
        self.between("", node, "", depth)?;
        self.in_lines = false;
        self.blocks.push(Block::Lines(std::mem::take(&mut self.text)));
        Ok(())
    }

    fn end_paragraph(&mut self) {
        if self.in_lines {
            if !self.text.ends_with('\n') {
                self.text.push('\n');
            }
            return;
        }
        match std::mem::take(&mut self.text).trim() {
            "" => {}
            text if Section::of_heading(text).is_some() => {
                self.blocks.push(Block::Heading(text.to_owned()))
            }
            text => self.blocks.push(Block::Paragraph(text.to_owned())),
        }
    }
}
