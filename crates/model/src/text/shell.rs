//! Commands as the user's shell reads them: PowerShell on Windows, and a POSIX shell elsewhere.
//!
//! This is not in the runner's `os`, since `cargo compare` prints commands and has no runner.

const IS_POWERSHELL: bool = cfg!(windows);

/// The keys that end what is typed into standard input.
pub const END_OF_INPUT: &str = if IS_POWERSHELL { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// One argument of a command.
pub fn quote(word: &str) -> String {
    if IS_POWERSHELL {
        return quote_for_powershell(word);
    }
    // It refuses only a null, which no argument can hold.
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

pub fn join(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()))).join(" ")
}

/// What to put before a command so that it reads this text. `None` if no shell can hold the text.
pub fn piping(text: &str) -> Option<String> {
    if text.contains('\0') {
        None
    } else if IS_POWERSHELL {
        // PowerShell ends the last line itself.
        Some(format!("{} | ", powershell_string(text.strip_suffix('\n').unwrap_or(text))))
    } else {
        Some(format!("printf %s {} | ", quote(text)))
    }
}

/// The words of a line of flags, or `None` if a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    if IS_POWERSHELL { split_keeping_backslashes(line) } else { shlex::split(line) }
}

fn quote_for_powershell(word: &str) -> String {
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || r"_-.:/\=+".contains(it));
    // It takes `-a.b` and `-a:b` for two words, and may keep a bare `--` to itself.
    let is_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if is_plain && !is_split && !matches!(word, "" | "--") {
        word.to_owned()
    } else {
        powershell_string(word)
    }
}

fn powershell_string(text: &str) -> String {
    let mut string = String::from("'");
    for character in text.chars() {
        // The curly ones close a string too.
        if "'‘’‚‛".contains(character) {
            string.push(character);
        }
        string.push(character);
    }
    string + "'"
}

/// On Windows a backslash is part of a path, and escapes nothing.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    // No argument holds a null, so that can stand in for it.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_quotes_wherever_it_would_change_a_word() {
        for plain in [r"C:\풀이\a.cpp", "--time-limit=0.5", "-O2", "-"] {
            assert_eq!(quote_for_powershell(plain), plain);
        }
        for word in ["", "--", "a b", "$a", "a,b", "a;b", "@a", "#a", "(a)", "`", "-Da.b", "–a"] {
            assert_eq!(quote_for_powershell(word), format!("'{word}'"));
        }
        assert_eq!(quote_for_powershell("it's ‘a’"), "'it''s ‘‘a’’'");
    }

    #[test]
    fn a_windows_path_in_flags_keeps_its_backslashes() {
        let words = split_keeping_backslashes(r#"-IC:\lib "-IC:\my lib\" '-I\\host\a'"#).unwrap();
        assert_eq!(words, [r"-IC:\lib", r"-IC:\my lib\", r"-I\\host\a"]);
    }
}
