// Makes a program under Node see what it would on Linux, where emscripten's runtime does not.
Module.preRun = () => {
  Object.assign(ENV, process.env);

  // The runtime takes each standard stream for a terminal.
  FS.init();
  for (const [fd, name] of ["stdin", "stdout", "stderr"].entries()) {
    const ops = { ioctl_tiocgwinsz: () => [process[name].rows ?? 0, process[name].columns ?? 0] };
    FS.getStream(fd).tty = fs.fstatSync(fd).isCharacterDevice() && require("tty").isatty(fd) && { ops };
  }

  // It would seek in a pipe.
  const open = FS.open;
  FS.open = (...parameters) => {
    const stream = open(...parameters);
    stream.seekable = fs.fstatSync(stream.nfd).isFile() || FS.isDir(stream.node.mode);
    return stream;
  };
};
