// Finding a submission's files, and keeping it to itself.
#include "tests/grade/course.h"

namespace n2sim::test::grading {
namespace {

TEST_CASE("Submissions are found and read as people hand them in") {
  const Course course;
  course.write("my lab.toml", utf16(kHead + "include = 'public'\r\n" + kCase + kFactCase));
  course.write("public/course.inc", ".equ ANSWER,120");
  course.write("c/plain/work.s", kFact);
  course.write("c/plain/old/work.s", "broken");
  course.write("c/zipped/lab 1/WORK.S", "\xef\xbb\xbf# caf\xe9\r\nf: movi r2,120\r\nret");
  course.write("c/zipped/__MACOSX/work.s", "broken");
  course.write("c/notepad/work.s.txt", utf16(kFact));
  course.write("c/renamed/smith_42_work-1.s", kFact);
  course.write("c/renamed/test.s", "broken");
  course.write("c/only/mine.asm", kFact);
  course.write(
      "c/parts/work.s",
      ".include \"C:/altera/nios_macros.s\"\n.include \"Course.inc\"\n.include \"lib/f.s\"");
  course.write("c/parts/lib/f.s", "f: movi r2,ANSWER; ret");
  course.write("c/Zo\xc3\xab's file.s", kFact);
  CHECK_THAT(course.grade("'my lab.toml' c/*", 0), Contains("7 submissions: 7 with full marks"));

  course.write("d/two/a.s", kFact);
  course.write("d/two/b.s", kFact);
  course.write("d/none/report.pdf", "%PDF");
  CHECK_THAT(course.grade("'my lab.toml' d/*", 3),
             Contains("hand in only one") && Contains("there is no work.s"));

  course.write("zips/ada.zip", "PK");
  course.write("zips/bob/lab.tar.gz", "packed");
  CHECK_THAT(course.grade("'my lab.toml' zips/*", 3),
             Contains("2 not graded") && Contains("unpack zips/bob/lab.tar.gz"));

  course.write("both.toml",
               kHead + kCase + kFactCase +
                   "[[case]]\nname = 'q'\nfiles = 'a.txt'\nquestion = 'q'\nanswer = 1");
  course.write("zips/bob/work.s", kFact);
  CHECK_THAT(course.grade("both.toml zips/bob", 3), Contains("1 of 2") && Contains("unpack"));

  course.write("two.toml",
               "version = 1\ntitle = 'Two'\nfiles = ['sum.s', 'sum_tail.s']\n" + kCase + kFactCase);
  course.write("f/ada_sum.s", "f: jmpi g");
  course.write("f/ada_sum_tail.s", ".global g\ng: movi r2,120; ret");
  course.grade("two.toml f", 0);

  course.write("all.toml",
               "version = 1\ntitle = 'All'\nfiles = ['*.s', '*.asm']\n" + kCase + kFactCase);
  course.write("e/main.s", ".include \"part.s\"\n# .include \"g.s\"\nf: jmpi g");
  course.write("e/part.s", ".global spare\nspare: ret");
  course.write("e/g.s", ".global g\ng: movi r2,120; ret");
  course.grade("all.toml e", 0);
}

TEST_CASE("A submission reads nothing outside its folder") {
  const Course course;
  const std::string solution = course.write("solution/work.s", kFact + "secret_label:").string();
  course.write("lab.toml", kHead + kCase + kFactCase);
  course.write("c/honest.s", kFact);
  course.write("x/neighbour.s", ".include \"../c/honest.s\"");
  course.write("x/up/work.s", ".include \"../../solution/work.s\"");
  course.write("x/case/work.s", ".include \"../../solution/WORK.s\"");
  course.write("x/absolute/work.s", ".include \"" + solution + "\"");
  course.write("x/working/work.s", ".include \"solution/work.s\"");
  course.write("x/binary/work.s", kFact + ".incbin \"lab.toml\"");
  course.write("x/through/work.s", ".include \"door/work.s\"");
  course.write("x/beside.s", ".include \"zz.s\"");
  course.write("x/zz.s", "f: ret");
  course.run(
      "mkdir x/linked; ln -s ../../solution/work.s x/linked; ln -s ../../solution x/through/door;"
      "ln -s ../solution x/folder; ln -s ../c/honest.s x/file.s; ln -s nowhere x/dangling");
  const std::string text = course.grade("lab.toml x/* x/folder/work.s", 3);
  CHECK_THAT(text, Contains("14 submissions: 0 with full marks, 4 not graded") &&
                       !Contains("secret_label"));
  CHECK_THAT(text, Contains("cannot find 'zz.s'") && Contains("leads outside the submission"));
  course.grade("lab.toml x/folder/", 3);
  course.run("mkdir y; ln -s ../c y/copier; cp -r c y/author");
  CHECK_THAT(course.grade("lab.toml y/*/honest.s -q", 3),
             Contains("author/honest.s: 1 of") && Contains("copier/honest.s: not graded"));
  course.grade("lab.toml solution", 0);

  course.write("work.s", ".include \"solution/work.s\"");
  CHECK_THAT(course.grade("lab.toml .", 3), Contains("cannot find"));

  course.write("public/secret.s", "secret: .word 5040");
  course.write("work.s", kFact + ".incbin \"secret.s\"");
  course.write("lab.toml", kHead + "include = 'public'\n" + kCase + kFactCase +
                               "[[case]]\nname = 'two'\nharness = 'public/secret.s'\n" + kFactCase);
  CHECK_THAT(course.grade("lab.toml work.s", 3), Contains("0 of 2") && Contains("cannot find"));
  course.write("lab.toml", kHead + "include = 'solution'\n" + kCase + kFactCase);
  CHECK_THAT(course.grade("lab.toml work.s", 2), Contains("students could then read"));

  // Semihosting has files of its own, so the open fails and the first word becomes -1.
  course.judge("call = 'f'\nexpect.registers = { r2 = -1 }",
               {{"f: movi r4,2; movia r5,block; break 1; ldw r2,(r5); ret\n"
                 ".data\nblock: .word name, 9, 0, 0\nname: .asciz \"lab.toml\"",
                 ""}});
}

TEST_CASE("A broken, endless or huge submission costs only its own marks") {
  const Course course;
  course.write("lab.toml", kHead + kCase + kFactCase);
  course.write("c/a.s", kFact);
  course.write("c/binary.s", std::string("\x7f"
                                         "ELF\0\0\0",
                                         7));
  course.write("c/bomb.s", ".macro m\nm\nm\n.endm\nm");
  course.write("c/chatter.s", "f: movia r8,0xff201000\n1: stwio r8,(r8); br 1b");
  course.write("c/deep.s", "f: call f");
  course.write("c/escapes.s", "\x1b[2J" + std::string(5000, 'x'));
  course.write("c/errors.s", ".rept 900\nbad\n.endr");
  course.write("c/image.s", kFact + ".skip 40000000,1");
  course.write("c/z.s", kFact);
  course.run("truncate -s 3G c/large.s; mkdir c/pipe; mkfifo c/pipe/work.s");
  const std::string text = course.grade("lab.toml c/* -j 2", 3);
  CHECK_THAT(text, Contains("a.s: 1 of 1") && Contains("z.s: 1 of 1") &&
                       Contains("11 submissions: 2 with full marks, mean"));
  CHECK_THAT(text, Contains("limit of 4 MiB") && Contains("limit of 32 MiB") && !Contains("\x1b"));
  CHECK(text.size() < 10'000);
  CHECK(course.grade("lab.toml c/* -j 1", 3) == text);

  // No file can have this name with .feedback after it.
  course.write("c/" + std::string(250, 'm') + ".s", kFact);
  CHECK_THAT(course.grade("lab.toml c/a.s c/m* c/z.s --feedback back --csv g.csv", 2),
             Contains("mmm.s.feedback: error"));
  CHECK(course.has("back/z.s.feedback"));
  CHECK_THAT(course.read("g.csv"), Contains("mmm.s,1,1,1,\nz.s,1,1,1,"));
}

}  // namespace
}  // namespace n2sim::test::grading
