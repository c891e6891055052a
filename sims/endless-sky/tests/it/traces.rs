use sametick_core::verify::{Status, verify};
#[test]
fn all() {
    let mut bad = 0;
    let mut v: Vec<_> =
        std::fs::read_dir("../../traces/endless-sky").unwrap().map(|e| e.unwrap().path()).collect();
    v.sort();
    for p in v {
        let r =
            std::io::BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(&p).unwrap()));
        let v = verify(sametick_endless_sky::SIMS, r, Default::default());
        if v.status != Status::Passed {
            bad += 1;
            let s = serde_json::to_string(&v.status).unwrap();
            println!("{:?} {} {}", p.file_name().unwrap(), v.steps, &s[..s.len().min(700)]);
        }
    }
    assert_eq!(bad, 0);
}
