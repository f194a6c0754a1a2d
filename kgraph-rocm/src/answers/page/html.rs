//! A page as one HTML file.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use kgraph_core::text::is_control;
use kgraph_core::to_value;

use super::Page;
use crate::answers::Json;

macro_rules! page_file {
    ($($path:expr),+) => {
        include_str!(concat!("../../../page/", $($path),+))
    };
}

macro_rules! modules {
    ($($name:literal),+) => {
        [$(($name, page_file!("src/", $name))),+]
    };
}

/// The script's modules, by name. An import map holds them, so that no bundler is needed.
const MODULES: &[(&str, &str)] = &modules![
    "details.js",
    "dom.js",
    "graph.js",
    "main.js",
    "outline.js",
    "pictures.js",
    "reports.js",
    "search.js",
    "tree.js"
];

/// The line of `index.html` that the style, the data and the scripts replace.
const SLOT: &str = "<!-- style, data and scripts -->";

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = page_file!("index.html").split_once(SLOT).ok_or(fmt::Error)?;
        f.write_str(start)?;
        writeln!(f, "<style>\n{}</style>", page_file!("style.css"))?;
        writeln!(f, "<script type=\"application/json\" id=\"data\">{}</script>", self.data()?)?;
        let licence = page_file!("vendor/dagre.min.js.LEGAL.txt");
        writeln!(f, "<script>\n{licence}\n{}\n</script>", page_file!("vendor/dagre.min.js"))?;
        f.write_str("<script type=\"importmap\">{\"imports\": {")?;
        for (place, (name, source)) in MODULES.iter().enumerate() {
            let comma = if place == 0 { "" } else { "," };
            let source = BASE64_STANDARD.encode(source);
            write!(f, "{comma}\n\"page/{name}\": \"data:text/javascript;base64,{source}\"")?;
        }
        f.write_str("}}</script>\n<script type=\"module\">import \"page/main.js\";</script>")?;
        f.write_str(end)
    }
}

impl Page {
    /// JSON in which nothing ends a `<script>`, and whose strings cannot reorder the text around them.
    fn data(&self) -> Result<String, fmt::Error> {
        let value = to_value(self).map_err(|_| fmt::Error)?;
        let json = serde_json::to_string(&Json(&value)).map_err(|_| fmt::Error)?;
        let json = json.replace('<', "\\u003c");
        if json.is_ascii() && !json.contains('\u{7f}') {
            return Ok(json);
        }
        let mut data = String::with_capacity(json.len());
        for character in json.chars() {
            if character > '~' && is_control(character) {
                // With its backslash doubled for JSON, the escape is what the page shows.
                data.push('\\');
                data.extend(character.escape_default());
            } else {
                data.push(character);
            }
        }
        Ok(data)
    }
}
