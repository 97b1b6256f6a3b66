//! The lesson as one file, with its style, its scripts and the user's grid inside.

use serde_json::Value;

/// Names of scripts, each with its text.
macro_rules! scripts {
    ($($name:ident)*) => {
        [$((stringify!($name), include_str!(concat!("../../page/", stringify!($name), ".js")))),*]
    };
}

pub fn draw(given: &Value) -> String {
    let mut page = include_str!("../../page/index.html").replace(
        r#"<link rel="stylesheet" href="style.css" />"#,
        concat!("<style>", include_str!("../../page/style.css"), "</style>"),
    );
    let scripts = scripts!(
        words rules reports algorithms run grid paste board state mistakes given tabs view main editor
    );
    for (name, text) in scripts {
        page = page.replace(&format!(r#"<script src="{name}.js">"#), &format!("<script>{text}"));
    }
    // With no `<` in it, no name can end the script that holds it.
    let given = given.to_string().replace('<', "\\u003c");
    page.replacen(">null</script>", &format!(">{given}</script>"), 1)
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
