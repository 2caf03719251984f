//! Folders, zip archives, compressed output and formats that are not read, in the real binary.

#![cfg(feature = "cli")]

use std::io::{Cursor, Read, Write};

use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, lines, on_file, pipe};

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_folder_is_its_files_in_natural_order() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("parts/level=2")).unwrap();
    for (name, text) in [
        ("part.10", PUZZLES[2]),
        ("part.2", PUZZLES[1]),
        ("level=2/part.0", PUZZLES[0]),
        ("_SUCCESS", "done"),
        (".part.2.crc", "crc"),
    ] {
        folder.write(&format!("parts/{name}"), text);
    }
    folder.run("solve parts").gives(0, &lines(&SOLUTIONS));
    folder.run("solve parts -o parts/part.2").gives(2, "").says("inside the input folder");
    folder.write("parts/part.11.partial", PUZZLES[0]);
    folder.run("solve parts").gives(2, "").says("part.11.partial is an unfinished output");
}

#[test]
fn a_zip_archive_is_its_files_in_order() {
    let table = format!("id,puzzle\n1,{}\n2,x\n", PUZZLES[0]);
    let archive = zip(&[
        ("data/", b""),
        ("data/z.csv", table.as_bytes()),
        ("__MACOSX/data/._z.csv", b"\0\x05\x16\x07"),
        ("data/.DS_Store", b"\0\0\0\x01Bud1"),
        ("data/a.txt.gz", &gzip(lines(&PUZZLES[1..]).as_bytes())),
    ]);
    let expected = lines(&[SOLUTIONS[0], "malformed", SOLUTIONS[1], SOLUTIONS[2]]);
    on_file("solve", &archive).gives(2, &expected).says("in/data/z.csv:3: ").says("from zip");
    on_file("solve --skip 3", &archive).gives(0, &lines(&SOLUTIONS[2..]));
    on_file("solve --shard 1/2", &archive).gives(2, "").says("an archive");
    on_file("solve", &archive[..archive.len() - 9]).gives(2, "").says("cut off");
    pipe("solve", &archive).gives(2, "").says("not a pipe");
}

/// The same files as a folder `d` and as an archive `d.zip`.
fn folder_and_zip(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::new().with("d.zip", zip(files));
    for (name, bytes) in files {
        let path = folder.path("d").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn documentation_is_no_data() {
    let [a, b, c] = PUZZLES.map(str::as_bytes);
    let folder = folder_and_zip(&[
        ("README.md", c),
        ("LICENSE-MIT", c),
        ("Licence.txt", c),
        ("docs/guide.rst", c),
        ("dataset_info.json", b"{}"),
        ("changes.csv", a),
        ("license/p.txt", b),
    ]);
    for input in ["d", "d.zip"] {
        folder.run(&format!("solve {input}")).gives(0, &lines(&SOLUTIONS[..2]));
        let only = folder_and_zip(&[("README", a)]);
        only.run(&format!("solve {input}")).gives(2, "").says("README is left out");
    }
    folder.run("solve d/README.md").gives(0, &lines(&SOLUTIONS[2..]));
}

#[test]
fn a_delta_table_is_refused() {
    let folder = folder_and_zip(&[("a", PUZZLES[0].as_bytes()), ("t/_delta_log/1.json", b"{}")]);
    for input in ["d", "d.zip"] {
        folder.run(&format!("solve {input}")).gives(2, "").says("a Delta table");
    }
}

#[test]
fn a_zip_archive_that_cannot_be_read_whole_says_why() {
    let sound = zip(&[("p1.txt", PUZZLES[0].as_bytes()), ("p2.txt", PUZZLES[1].as_bytes())]);
    let places = |mark: &'static [u8]| (0..sound.len()).filter(|&at| sound[at..].starts_with(mark));
    let mut twice = sound.clone();
    places(b"p2.txt").for_each(|at| twice[at + 1] = b'1');
    on_file("solve", twice).gives(2, "").says("one name twice");
    let mut bzip2 = sound.clone();
    places(b"PK\x01\x02").for_each(|at| bzip2[at + 10] = 12);
    on_file("solve", bzip2).gives(2, "").says("the codec Bzip2; first run `7z x");
}

#[test]
fn a_zip_member_with_a_wrong_checksum_is_no_success() {
    let mut archive = zip(&[("a", lines(&PUZZLES).as_bytes())]);
    let directory = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    archive[directory + 16] ^= 1;
    on_file("solve", archive).exits(2).says("zip data is cut off or damaged");
}

#[test]
fn gzip_may_be_padded_with_zeros_and_with_nothing_else() {
    let member = gzip(lines(&PUZZLES).as_bytes());
    let padded = [&member[..], &member, &[0; 300]].concat();
    on_file("solve", &padded).gives(0, &lines(&SOLUTIONS).repeat(2));
    on_file("solve", [&padded[..], b"and more text"].concat()).exits(2).says("damaged");
}

#[test]
fn what_is_not_read_is_named_with_a_command() {
    let mut tar = [&b"puzzles.txt"[..], &[0; 501], lines(&PUZZLES).as_bytes()].concat();
    tar[257..262].copy_from_slice(b"ustar");
    for (bytes, words) in [
        (gzip(&tar), "a tar archive; first run `tar -xf"),
        (tar, "a tar archive"),
        (b"\xfd7zXZ\0\0\x04\xe6".to_vec(), "xz -dk"),
        (b"BZh91AY&SY\xff\0".to_vec(), "bzip2 -dk"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0".to_vec(), "Excel"),
        (b"%PDF-1.4\n".to_vec(), "pdftotext"),
        (b"ARROW1\0\0\xff\xff".to_vec(), "read_ipc("),
        (b"\x80\x05\x95\0\0\0\0\0\0".to_vec(), "pickle"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "git lfs pull"),
        (zip(&[("[Content_Types].xml", b"<Types/>")]), "Excel"),
        (zip(&[("x.npy", b""), ("y.npy", b"")]), ".npz"),
        (zip(&[("inner.zip", &zip(&[]))]), "inside another container"),
    ] {
        on_file("solve", bytes).gives(2, "").says(words);
    }
    // These two letters mark a bitmap, but only in a binary file.
    on_file("solve", format!("BM puzzles\n{}", lines(&PUZZLES))).gives(0, &lines(&SOLUTIONS));
}

#[test]
fn the_name_of_an_output_compresses_it() {
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("problem", "a b\na\nb\n");
    for command in
        ["solve in --format csv", "generate -n 3 --seed 1", "explain in", "cover problem"]
    {
        let (plain, mut text) = (folder.run(command).out, String::new());
        folder.run(&format!("{command} -o out.GZ")).gives(0, "");
        let file = |name| std::fs::File::open(folder.path(name)).unwrap();
        flate2::read::GzDecoder::new(file("out.GZ")).read_to_string(&mut text).unwrap();
        assert_eq!(text, plain);
        folder.run(&format!("{command} -o out.txt.zst")).gives(0, "");
        assert_eq!(zstd::decode_all(file("out.txt.zst")).unwrap(), plain.as_bytes());
    }
}

#[test]
fn a_name_that_cannot_be_honoured_is_refused() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    for (arguments, cause) in [
        ("solve in -o out.xz", ".xz is not written"),
        ("solve in -o out.npy.gz", "only text is compressed"),
        ("check in -o out.npy", "these answers are none"),
        ("explain in -o out.npy", "text, not a table"),
        ("solve in -o out.gz --resume", "only plain text can be continued"),
        ("solve in -o out.npy --skip 1", "only plain text can be continued"),
    ] {
        folder.run(arguments).gives(2, "").says(cause);
        assert_eq!(folder.names(), ["in"]);
    }
}

#[test]
fn a_compressed_run_that_stops_keeps_its_results_and_advises_no_skip() {
    let folder = Folder::new().with("a", lines(&PUZZLES)).with("b", [0; 9]);
    let run = folder.run("solve a b -o out.gz --stats-json stats");
    assert!(!run.gives(2, "").says("cannot be resumed").err.contains("--skip"));
    assert!(folder.read("stats").contains("\"skip\": null"));
    folder.run("solve out.gz.partial").gives(0, &lines(&SOLUTIONS));
}
