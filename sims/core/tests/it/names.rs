use sametick_core::UnknownName;

fn advice(name: &str, valid: &[&str]) -> String {
    let message = UnknownName::new("thing", name, valid.iter().copied()).to_string();
    message.split_once("; ").unwrap().1.to_owned()
}

#[test]
fn a_word_offers_each_name_that_has_it_once() {
    let species = ["giant ant", "giant", "bat", "Fire Ant", "giant ant", "soldier ant", "mantis"];
    assert_eq!(advice("ant", &species), "did you mean `Fire Ant`, `giant ant` or `soldier ant`?");
    assert_eq!(advice("GIANT", &species), "did you mean `giant`?");
}

#[test]
fn a_piece_of_a_word_offers_the_names_that_contain_it() {
    let sites = ["barbarians_bakery", "empire_brewery", "empire_bakery"];
    assert_eq!(advice("bake", &sites), "did you mean `empire_bakery` or `barbarians_bakery`?");
    assert_eq!(advice("cola", &["chocolate", "coal"]), "did you mean `coal` or `chocolate`?");
    assert_eq!(advice("", &["a b", "c"]), "expected one of: a b, c");
}

#[test]
fn a_long_offer_is_cut_and_says_so() {
    let names: Vec<String> = (0..50_000).map(|number| format!("ant {number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    assert!(advice("ant", &names).ends_with("`ant 39` or 49960 more?"));
}
