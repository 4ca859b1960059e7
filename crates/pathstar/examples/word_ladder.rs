//! Turns one word into another a letter at a time, through real words, with A*.
//!
//! ```text
//! cargo run -p pathstar --example word_ladder -- cold warm
//! ```

use std::process::ExitCode;

const WORDS: &str = include_str!("words.txt");

/// Each step changes one letter, so this never overestimates the steps between two words.
fn differences(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).filter(|(a, b)| a != b).count()
}

fn ladder(from: &str, to: &str) -> Result<Vec<&'static str>, Box<dyn std::error::Error>> {
    let listed = |word: &str| {
        let found = WORDS.split_whitespace().find(|known| known.eq_ignore_ascii_case(word));
        found.ok_or(format!("{word:?} is not in words.txt"))
    };
    let (from, to) = (listed(from)?, listed(to)?);
    let steps = |&word: &&'static str| {
        let others = WORDS.split_whitespace();
        others.filter(move |other| differences(word, other) == 1).map(|other| (other, 1))
    };
    Ok(pathstar::astar(from, steps, |word| differences(word, to), |&word| word == to)?.path)
}

fn main() -> ExitCode {
    let answer = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => ladder("cold", "warm"),
        [from, to] => ladder(from, to),
        _ => Err("give two words of four letters".into()),
    };
    match answer {
        Ok(words) if words.is_empty() => {
            println!("no ladder joins them");
            ExitCode::FAILURE
        }
        Ok(words) => {
            println!("{}", words.join(" → "));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

#[test]
fn finds_the_shortest_ladder_or_none() {
    assert!(WORDS.split_whitespace().all(|word| word.len() == 4));
    assert_eq!(ladder("cold", "warm").unwrap().len(), 5);
    assert_eq!(ladder("Head", "tail").unwrap().len(), 6);
    assert!(ladder("cold", "echo").unwrap().is_empty());
}
