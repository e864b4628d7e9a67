//! What web pages of games share: the board, its men and the style. The site copies the same files.

use html_escape::encode_text;

/// The drawings of the men, as an SVG element of no size.
pub(crate) const PIECES: &str = include_str!("pieces.svg");

/// The beginning of a page that needs no other file, up to and including `<body>`.
///
/// The `scripts` are JavaScript modules. They are joined into one with `board.js` and `controls.js`, so their imports,
/// which must have a line each, are left out. That runs once the page has been read, even if it has been cut short.
///
/// ```
/// let script = "new Board(document.querySelector('main')).show({ fen: '7k/8/8/8/8/8/8/K7' });";
/// let page = slavina::html::head("K & k", "main { width: 20rem }", &[script]) + "<main></main></body></html>";
/// assert!(page.contains("<title>K &amp; k</title>"));
/// ```
pub fn head(title: &str, style: &str, scripts: &[&str]) -> String {
    let modules = [include_str!("board.js"), include_str!("controls.js")].iter().chain(scripts);
    let lines = modules.flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{}</title>\n<style>\n{}{}{style}</style>\n<script type=\"module\">\n{}\n</script>\n</head>\n<body>\n{PIECES}",
        encode_text(title),
        include_str!("style.css"),
        include_str!("controls.css"),
        lines.collect::<Vec<_>>().join("\n"),
    )
}
