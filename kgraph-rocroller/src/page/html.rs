//! A page as one HTML file.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};

use kgraph_file::text::Json;

use super::Page;

macro_rules! page_file {
    ($($path:expr),+) => {
        include_str!(concat!("../../page/", $($path),+))
    };
}

macro_rules! modules {
    ($($name:literal),+) => {
        [$(($name, page_file!("src/", $name))),+]
    };
}

/// The script's modules, by name. An import map holds them, so that no bundler is needed.
const MODULES: &[(&str, &str)] = &modules![
    "changes.js",
    "details.js",
    "dom.js",
    "graph.js",
    "main.js",
    "outline.js",
    "overview.js",
    "pane.js",
    "pictures.js",
    "problems.js",
    "rows.js",
    "search.js",
    "theme.js",
    "tree.js"
];

/// The line of `index.html` that the style, the data and the scripts replace.
const SLOT: &str = "<!-- style, data and scripts -->";

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = page_file!("index.html").split_once(SLOT).ok_or(fmt::Error)?;
        f.write_str(start)?;
        writeln!(f, "<style>\n{}</style>", page_file!("style.css"))?;
        let mut data = Vec::new();
        Json::Script.write(&mut data, self).map_err(|_| fmt::Error)?;
        let data = String::from_utf8(data).map_err(|_| fmt::Error)?;
        writeln!(f, "<script type=\"application/json\" id=\"data\">{data}</script>")?;
        f.write_str("<script type=\"importmap\">{\"imports\": {")?;
        for (index, (name, source)) in MODULES.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let source = BASE64_STANDARD.encode(source);
            write!(f, "{comma}\n\"page/{name}\": \"data:text/javascript;base64,{source}\"")?;
        }
        f.write_str("}}</script>\n<script type=\"module\">import \"page/main.js\";</script>")?;
        f.write_str(end)
    }
}
