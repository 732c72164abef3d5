package dev.inlay.lake.storage;

/** A folder, whose path uses forward slashes and does not end in one. */
public record Folder(Storage storage, String path) implements Entry {}
