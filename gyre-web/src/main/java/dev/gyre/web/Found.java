package dev.gyre.web;

/** What a static file's path names. */
sealed interface Found permits Asset, Found.Other {
  enum Other implements Found {
    FOLDER,
    NOTHING
  }
}
