//! The lesson as one file, with its style, its scripts and the user's grid inside.

use serde_json::Value;

/// The text of these files of the page, one after another.
macro_rules! files {
    ($($name:literal)*) => { concat!($(include_str!(concat!("../../page/", $name))),*) };
}

/// In the order of `index.html`.
const SCRIPTS: &str = files!(
    "words.js" "rules.js" "reports.js" "algorithms.js" "run.js" "grid.js" "paste.js" "board.js"
    "state.js" "mistakes.js" "given.js" "tabs.js" "view.js" "main.js" "editor.js"
);

pub fn draw(given: &Value) -> String {
    // The `null` stands for what is given, and only the tags of the scripts follow it.
    let (markup, _) = files!("index.html").split_once("null</script>").expect("a placeholder");
    let markup = markup.replace(
        r#"<link rel="stylesheet" href="style.css" />"#,
        concat!("<style>", files!("style.css"), "</style>"),
    );
    // With no `<` in it, no name can end the script that holds it.
    let given = given.to_string().replace('<', "\\u003c");
    format!("{markup}{given}</script>\n<script>{SCRIPTS}</script>\n</body>\n</html>\n")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn what_is_given_stays_text() {
        let given = json!({ "notes": ["</script><!--", r#"<script src="main.js"></script>"#] });
        let page = draw(&given);
        let (_, rest) = page.split_once(r#"id="given" type="application/json">"#).unwrap();
        let (text, _) = rest.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<Value>(text).unwrap(), given);
    }
}
