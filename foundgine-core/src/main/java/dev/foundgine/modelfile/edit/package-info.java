/** Changes a model file by splicing its text, so that everything else in it stays as it was. */
package dev.foundgine.modelfile.edit;
